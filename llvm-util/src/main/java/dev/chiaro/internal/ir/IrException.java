package dev.chiaro.internal.ir;

/** A fault in what a user gave: IR text, a pipeline or a setting. The message is for that user. */
public class IrException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public IrException(String message) {
    super(message);
  }
}
