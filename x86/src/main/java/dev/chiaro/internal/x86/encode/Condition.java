package dev.chiaro.internal.x86.encode;

/** A test of the flags. Above and below compare without sign, as do the flags of floats. */
public enum Condition {
  BELOW(2),
  NOT_BELOW(3),
  EQUAL(4),
  NOT_EQUAL(5),
  NOT_ABOVE(6),
  ABOVE(7),
  LESS(12),
  NOT_LESS(13),
  NOT_GREATER(14),
  GREATER(15);

  public final int code;

  Condition(int code) {
    this.code = code;
  }

  public Condition negated() {
    return switch (this) {
      case BELOW -> NOT_BELOW;
      case NOT_BELOW -> BELOW;
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case NOT_ABOVE -> ABOVE;
      case ABOVE -> NOT_ABOVE;
      case LESS -> NOT_LESS;
      case NOT_LESS -> LESS;
      case NOT_GREATER -> GREATER;
      case GREATER -> NOT_GREATER;
    };
  }
}
