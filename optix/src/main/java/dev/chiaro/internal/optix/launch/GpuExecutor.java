package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.optix.device.Claim;
import dev.chiaro.internal.optix.device.LaunchSlot;
import dev.chiaro.internal.optix.device.Lease;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Set;

/**
 * Shades a batch in slices, of which two are under way at once: the host fills or empties one while
 * the device works on the other. Services are called before and after a launch, never during it.
 */
final class GpuExecutor implements DeviceExecutor {
  /** A run ends early after so many bytes of records, so that the host can hand their texts on. */
  private static final int MOST_RECORDED = 1 << 20;

  private final GpuExecutable executable;
  private final CancelFlag cancellation;
  private final Marshal marshal;
  private final Answers answers;
  private final Replay replay;
  private Wiring wiring;
  private RecordSpace room;

  GpuExecutor(GpuExecutable executable, Linker linker, CancelFlag cancellation) {
    this.executable = executable;
    this.cancellation = cancellation;
    PtxProgram program = executable.program;
    marshal = new Marshal(program.strings());
    answers =
        new Answers(program.module(), executable.roots(), linker, marshal, executable.capacity());
    replay = new Replay(program.module(), linker, marshal);
    room = executable.room;
    wiring = new Wiring(executable, List.of(), List.of());
  }

  @Override
  public Columns uniforms() {
    return answers.uniforms();
  }

  @Override
  public void connect(List<Wire> inputs, List<Wire> outputs) {
    wiring = new Wiring(executable, inputs, outputs);
  }

  @Override
  public int run(int first, int count, long stream) {
    try {
      marshal.beginBatch();
      answers.ask(count, cancellation);
      Set<Integer> images = answers.images(count);
      while (true) {
        SlicedBatch slices = new SlicedBatch(executable, wiring, room, first, count);
        Claim claim =
            new Claim(
                executable.tenant,
                List.of(executable.tenant, executable.device.mover),
                answers.atlas(),
                images,
                count > slices.points && !wiring.writesOnDevice() ? 2 : 1,
                slices.pinnedBytes(),
                slices.deviceBytes());
        int done =
            executable.device.use(
                claim, cancellation, lease -> shade(lease, slices, count, stream));
        if (done > 0) {
          return done;
        }
      }
    } finally {
      Reference.reachabilityFence(executable);
    }
  }

  /**
   * Gives how many points are done. A slice that runs out of room ends it, with more for next time.
   */
  private int shade(Lease lease, SlicedBatch slices, int count, long stream) {
    List<LaunchSlot> slots = lease.slots();
    int started = 0;
    int done = 0;
    long recorded = 0;
    while (done < count && recorded < MOST_RECORDED) {
      while (started < count && started - done < slots.size() * slices.points) {
        int size = Math.min(slices.points, count - started);
        slices.start(
            lease,
            slots.get(started / slices.points % slots.size()),
            answers,
            started,
            size,
            stream);
        started += size;
      }
      LaunchSlot slot = slots.get(done / slices.points % slots.size());
      int size = Math.min(slices.points, count - done);
      int stop = lease.await(slot);
      if (stop != 0) {
        room = slices.room().grown(stop, size);
        break;
      }
      recorded += slices.finish(slot, replay, marshal, done, size);
      done += size;
    }
    return done;
  }
}
