package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.Tiered;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Set;

/** A program on a device. It is unloaded once neither it nor an executor is reachable. */
public final class GpuExecutable implements Executable, Tiered {
  private static final Cleaner CLEANER = Cleaner.create();

  /** What the columns and the device memory of a batch should stay within. */
  private static final int BATCH_BYTES = 64 << 20;

  // The limits on closures and printed text hold for a batch, so code with them has smaller ones.
  private static final int MOST_WITH_RECORDS = 1 << 14;
  private static final int MOST_WHEN_PRINTING = 1 << 10;

  final SharedDevice device;
  final PtxProgram program;
  final Device.Loaded loaded;
  final DeviceAtlas atlas = new DeviceAtlas();

  /** The roots that the host sees, of which the device's code may use fewer. */
  final List<Root> roots;

  final Set<String> closureRoots;
  private final int capacity;

  public GpuExecutable(SharedDevice device, IrModule module, Outline outline, Api api) {
    this.device = device;
    program = PtxProgram.of(module, outline, api);
    roots = module.roots();
    closureRoots = outline.handles();
    capacity =
        Math.clamp(
            BATCH_BYTES / bytesForEachPoint(),
            1,
            Math.min(device.batchSize(), mostPoints(program.module())));
    loaded = device.use(new CancelFlag(), own -> own.load(program));
    CLEANER.register(this, unloading(device, loaded, atlas));
  }

  private static Runnable unloading(SharedDevice device, Device.Loaded loaded, DeviceAtlas atlas) {
    return () ->
        device.use(
            new CancelFlag(),
            own -> {
              atlas.free(own);
              loaded.unload();
              return loaded;
            });
  }

  private long bytesForEachPoint() {
    DeviceLayout layout = program.layout();
    long columns = 1;
    for (Root root : roots) {
      columns += root.space().isInterface() ? root.layout().cells() : 0;
    }
    return Integer.BYTES * columns
        + layout.bytes(MemoryArea.ANSWERS)
        + layout.bytes(MemoryArea.USERDATA)
        + (layout.needsGroupBuffer() ? layout.bytes(MemoryArea.GROUPDATA) : 0)
        + RecordSpace.initial(program.module()).poolBytes();
  }

  private static int mostPoints(DeviceModule module) {
    if (module.reports().stream()
        .map(call -> ServiceOp.of(call.extern()))
        .anyMatch(op -> op == ServiceOp.PRINT || op == ServiceOp.APPEND)) {
      return MOST_WHEN_PRINTING;
    }
    return module.reports().isEmpty() && module.closures().isEmpty()
        ? Integer.MAX_VALUE
        : MOST_WITH_RECORDS;
  }

  @Override
  public String text() {
    return program.text();
  }

  @Override
  public Reached reached() {
    return Reached.of(device.tier());
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
    return new GpuExecutor(this, linker, cancellation, memory);
  }
}
