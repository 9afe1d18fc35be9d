package dev.chiaro.internal.runtime.image;

import java.util.concurrent.atomic.AtomicBoolean;

/** Why a file cannot be read. It is reported once, and given to one shader that asks. */
public final class ImageFault {
  private final String message;
  private final AtomicBoolean reported = new AtomicBoolean();
  private final AtomicBoolean told = new AtomicBoolean();

  public ImageFault(String message) {
    this.message = message;
  }

  public String message() {
    return message;
  }

  /** Whether the caller is the first to report it. */
  public boolean claimReport() {
    return !reported.get() && !reported.getAndSet(true);
  }

  /** Whether the caller is the first to store it in an {@code "errormessage"}. */
  public boolean claimMessage() {
    return !told.get() && !told.getAndSet(true);
  }
}
