package dev.chiaro.internal.optix.emulator;

/** PTX that the emulator does not know, or that does what the manual leaves undefined. */
public final class Fault extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  Fault(String message) {
    super("emulator: " + message);
  }
}
