package dev.chiaro.internal.runtime.image;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Why a file cannot be read. Only the first look-up that meets it hears the cause. */
public final class ImageFault {
  /** What {@code "errormessage"} gets from the others, as shaders expect. */
  public static final String UNTOLD = "unknown";

  private final String message;
  private final AtomicBoolean isClaimed = new AtomicBoolean();

  public ImageFault(String message) {
    this.message = message;
  }

  /** The message for the first caller, and null for all others. */
  public @Nullable String claim() {
    return isClaimed.get() || isClaimed.getAndSet(true) ? null : message;
  }
}
