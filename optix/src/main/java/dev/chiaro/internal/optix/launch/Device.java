package dev.chiaro.internal.optix.launch;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.MemorySegment;

/**
 * A GPU, or the emulator. Addresses are the device's. A failure is a {@code DiagnosticException}.
 *
 * <p>One thread at a time may use it, through {@link SharedDevice}.
 */
public interface Device {
  /** A program that the device has compiled. */
  interface Loaded {
    /**
     * Runs a thread for each point, and waits for them. Once cancelled it writes {@link
     * Abi#CANCELLED} to the word at {@code stop}, and goes on waiting.
     */
    void launch(MemorySegment parameters, int count, long stop, CancelFlag cancellation);

    void unload();
  }

  String name();

  Tier tier();

  /** The most points that are worth one launch. */
  int batchSize();

  Loaded load(PtxProgram program);

  /** Gives memory that holds anything. */
  long allocate(long bytes);

  void free(long address);

  void clear(long address, long bytes);

  void upload(long address, MemorySegment from);

  void download(long address, MemorySegment to);
}
