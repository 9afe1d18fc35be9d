package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.device.Claim;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.device.Tenant;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.lower.Question;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.DeviceLayout;
import dev.chiaro.internal.optix.ptx.MemoryArea;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.Tiered;
import dev.chiaro.internal.runtime.backend.DeviceExecutable;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Set;

/** A program on a device. It is unloaded once neither it nor an executor is reachable. */
public final class GpuExecutable implements DeviceExecutable, Tiered {
  static final Cleaner CLEANER = Cleaner.create();

  /** What the memory of a launch should stay within. */
  private static final int SLICE_BYTES = 64 << 20;

  /** So many launches make a batch, so that copies overlap with kernels. */
  private static final int SLICES = 4;

  // The limits on closures and printed text hold for a batch, so code with them has smaller ones.
  private static final int MOST_WITH_CLOSURES = 1 << 14;

  final SharedDevice device;
  final PtxProgram program;
  final Tenant.OfProgram tenant;
  final Set<String> closureRoots;
  final boolean asksEachPoint;
  final RecordSpace room;

  /** Those that the host sees, of which the device's code may use fewer. */
  private final List<Root> roots;

  private final int capacity;

  public GpuExecutable(SharedDevice device, IrModule module, Outline outline, Api api) {
    this.device = device;
    program = PtxProgram.of(module, outline, api);
    roots = module.roots().stream().filter(root -> root.space().isInterface()).toList();
    closureRoots = outline.handles();
    asksEachPoint = program.module().questions().stream().anyMatch(Question::isPerPoint);
    int most = mostPoints(program.module());
    int slice =
        Math.clamp(SLICE_BYTES / bytesForEachPoint(), 1, Math.min(device.traits().slice(), most));
    room = RecordSpace.initial(program.module(), slice);
    capacity = asksEachPoint ? slice : Math.min(SLICES * slice, most);
    Tenant.OfProgram loaded = new Tenant.OfProgram(program.launchable());
    tenant = loaded;
    var _ = device.use(Claim.of(loaded), new CancelFlag(), lease -> lease);
    CLEANER.register(this, () -> device.evict(loaded));
  }

  private long bytesForEachPoint() {
    DeviceLayout layout = program.layout();
    return Integer.BYTES * (1 + roots.stream().mapToLong(root -> root.layout().cells()).sum())
        + layout.bytes(MemoryArea.USERDATA)
        + layout.groupBufferBytes()
        + RecordSpace.initial(program.module(), 1).poolBytes();
  }

  private static int mostPoints(DeviceModule module) {
    if (module.reports().stream()
        .map(call -> ServiceOp.of(call.extern()))
        .anyMatch(op -> op == ServiceOp.PRINT || op == ServiceOp.APPEND)) {
      return RecordSpace.FEWEST_POINTS;
    }
    return module.closures().isEmpty() ? Integer.MAX_VALUE : MOST_WITH_CLOSURES;
  }

  @Override
  public List<Root> roots() {
    return roots;
  }

  @Override
  public String text() {
    return program.text();
  }

  @Override
  public Reached reached() {
    return Reached.of(device.traits().tier());
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public DeviceExecutor newDeviceExecutor(Linker linker, CancelFlag cancellation) {
    return new GpuExecutor(this, linker, cancellation);
  }

  @Override
  public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
    return new ColumnExecutor(
        newDeviceExecutor(linker, cancellation), roots, memory.lease(capacity));
  }
}
