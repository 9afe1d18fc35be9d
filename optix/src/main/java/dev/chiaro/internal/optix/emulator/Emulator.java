package dev.chiaro.internal.optix.emulator;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.optix.launch.Device;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.ProgramNames;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import java.lang.foreign.MemorySegment;

/**
 * The interpreter as a device. Of a program it takes the text and the names of the entry points.
 */
public final class Emulator implements Device {
  private final DeviceMemory memory = new DeviceMemory();

  @Override
  public String name() {
    return "the emulator";
  }

  @Override
  public Tier tier() {
    return Tier.EMULATOR;
  }

  @Override
  public int batchSize() {
    return 1024;
  }

  @Override
  public Loaded load(PtxProgram program) {
    PtxModule module = new PtxModule(program.text(), memory);
    ProgramNames names = program.names();
    Api api = program.api();
    return new Loaded() {
      @Override
      public void launch(MemorySegment parameters, int count, long stop, CancelFlag cancellation) {
        Runnable poll =
            () -> {
              if (cancellation.isCancelled()) {
                memory.write(stop, Integer.BYTES, Abi.CANCELLED);
              }
            };
        switch (api) {
          case CUDA ->
              module.launchKernel(
                  ProgramNames.KERNEL, Math.ceilDiv(count, Abi.BLOCK), Abi.BLOCK, parameters, poll);
          case OPTIX ->
              module.launchRays(
                  names.rayGeneration(),
                  count,
                  names.parameters(),
                  parameters,
                  names.callables(),
                  poll);
        }
      }

      @Override
      public void unload() {
        module.unload();
      }
    };
  }

  @Override
  public long allocate(long bytes) {
    return memory.allocate(bytes);
  }

  @Override
  public void free(long address) {
    memory.free(address);
  }

  @Override
  public void clear(long address, long bytes) {
    memory.view(address, bytes).fill((byte) 0);
  }

  @Override
  public void upload(long address, MemorySegment from) {
    memory.view(address, from.byteSize()).copyFrom(from);
  }

  @Override
  public void download(long address, MemorySegment to) {
    to.copyFrom(memory.view(address, to.byteSize()));
  }
}
