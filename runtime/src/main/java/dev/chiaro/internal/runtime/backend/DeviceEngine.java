package dev.chiaro.internal.runtime.backend;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Linker;
import java.lang.foreign.MemorySegment;

/** The back end of a GPU. Its failures are {@code DiagnosticException}s. */
public interface DeviceEngine extends Engine {
  /** Memory of the device. */
  interface Allocation {
    long address();

    void upload(long offset, MemorySegment from);

    void download(long offset, MemorySegment to);

    void free();
  }

  Allocation allocate(long bytes);

  /** Compiles a program, and copies its scene to the device. */
  DeviceProgram.Runner load(DeviceProgram program, Linker linker, CancelFlag cancellation);
}
