package dev.chiaro.internal.ir.verify;

/** IR that breaks a rule. Unless it came from text, that is a fault of whatever built it. */
public final class VerificationException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private final transient Object place;

  VerificationException(String reason, Object place, String where) {
    super(reason + " (" + where + ")");
    this.reason = reason;
    this.place = place;
  }

  public String reason() {
    return reason;
  }

  /** The instruction, terminator, function or root at fault. */
  public Object place() {
    return place;
  }
}
