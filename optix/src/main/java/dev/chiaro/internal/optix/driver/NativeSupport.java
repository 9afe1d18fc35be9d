package dev.chiaro.internal.optix.driver;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandles;
import org.lwjgl.system.ffm.FFM;

/** What both bindings need of native code. */
final class NativeSupport {
  static final int LOG_BYTES = 16384;

  private NativeSupport() {}

  /** Opens a library of the driver, or says that the machine lacks {@code what}. */
  static SymbolLookup open(Libraries libraries, String library, String what) {
    try {
      return libraries.open(library);
    } catch (IllegalArgumentException _) {
      throw new DiagnosticException(
          "this machine has no " + what + ": " + library + " cannot be loaded");
    }
  }

  static <T> T bind(Class<T> api, SymbolLookup library) {
    return FFM.ffmGenerate(
        api, FFM.ffmConfigBuilder(MethodHandles.lookup()).withSymbolLookup(library).build());
  }

  @SuppressWarnings("restricted")
  static MemorySegment at(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  /** The C string at an address, which may be null. */
  static String text(long address) {
    return address == 0 ? "" : at(address, Integer.MAX_VALUE).getString(0);
  }

  /** A driver's failure: the call, the error's name, and any log on indented lines. */
  static DiagnosticException failure(String call, String error, String log) {
    return new DiagnosticException(
        call + " failed: " + error + ("\n" + log.strip().indent(2)).stripTrailing());
  }
}
