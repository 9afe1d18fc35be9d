package dev.chiaro.internal.optix.emulator;

/** PTX that the emulator does not know, or that does what the manual leaves undefined. */
public final class PtxFault extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  PtxFault(String message) {
    super("emulator: " + message);
  }
}
