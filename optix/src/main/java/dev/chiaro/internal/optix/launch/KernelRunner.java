package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.lowering.library.KernelLowering;
import dev.chiaro.internal.optix.device.Claim;
import dev.chiaro.internal.optix.device.LaunchSlot;
import dev.chiaro.internal.optix.device.Lease;
import dev.chiaro.internal.optix.device.SharedDevice;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.KernelAbi;
import dev.chiaro.internal.optix.ptx.KernelProgram;
import dev.chiaro.internal.runtime.backend.DeviceExecutor;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import dev.chiaro.internal.runtime.image.AtlasSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs a {@link DeviceProgram}. A launch takes the samples of as many whole pixels as is worth it,
 * and a second one averages them. The program leaves the device once this is unreachable.
 */
public final class KernelRunner implements DeviceProgram.Runner {
  /**
   * Enough items that threads seldom idle at the end of a launch, and few enough that it is short.
   */
  private static final int ITEMS_FOR_A_THREAD = 64;

  /** What the threads' own memory may take. With large blocks, fewer threads run. */
  private static final long THREADS_BYTES = 1L << 30;

  private static final long RESULTS_BYTES = 1L << 28;
  private static final int AVERAGE_BYTES = 24;

  private final SharedDevice device;
  private final KernelProgram program;
  private final SceneTenant tenant;
  private final CancelFlag cancellation;
  private final Marshal marshal;
  private final Replay replay;

  /** Those of each group, and then the kernel's arguments. */
  private final List<Answers> answers = new ArrayList<>();

  private final int mostThreads;
  private RecordSpace room;

  public KernelRunner(
      SharedDevice device, DeviceProgram source, Api api, Linker linker, CancelFlag cancellation) {
    this.device = device;
    this.cancellation = cancellation;
    program = new KernelProgram(source, api);
    marshal = new Marshal(program.strings());
    for (int i = 0; i < program.parts().size(); i++) {
      IrModule module = i < source.groups().size() ? source.groups().get(i) : source.kernel();
      answers.add(new Answers(program.parts().get(i).module(), module.roots(), linker, marshal, 1));
    }
    DeviceModule last = program.parts().getLast().module();
    replay = new Replay(last, linker, marshal);
    room = RecordSpace.initial(last, ITEMS_FOR_A_THREAD * device.traits().threads());
    mostThreads =
        Math.clamp(
            THREADS_BYTES / (program.ownBytes() + program.groupBufferBytes()),
            1,
            device.traits().threads());
    SceneTenant scene = new SceneTenant(program, source);
    tenant = scene;
    var _ = device.use(Claim.of(scene), cancellation, lease -> lease);
    GpuExecutable.CLEANER.register(this, () -> device.evict(scene));
  }

  @Override
  public String ptx() {
    return program.launchable().text();
  }

  @Override
  public Columns uniforms(int group) {
    return answers.get(group).uniforms();
  }

  @Override
  public int run(int firstPixel, int pixels, int samples, float[][] planes, int at, int[] notes) {
    marshal.beginBatch();
    Set<Integer> images = new HashSet<>();
    AtlasSource atlas = AtlasSource.EMPTY;
    for (Answers part : answers) {
      part.ask(1, cancellation);
      atlas = images.addAll(part.images(1)) ? part.atlas() : atlas;
    }
    try {
      while (true) {
        long items = Math.min(room.points(), RESULTS_BYTES / Float.BYTES / planes.length);
        int size = Math.clamp(items / samples, 1, Math.min(pixels, device.traits().slice()));
        Launch launch = new Launch(size, samples, planes.length);
        Columns arguments = answers.getLast().uniforms();
        arguments.setBits(KernelLowering.ARGUMENT + 0, 0, 0, firstPixel);
        arguments.setBits(KernelLowering.ARGUMENT + 1, 0, 0, size * samples);
        Claim claim =
            new Claim(
                tenant,
                List.of(tenant, device.averager),
                atlas,
                images,
                1,
                launch.journal + Abi.JOURNAL_RECORDS,
                launch.bytes);
        int stop = device.use(claim, cancellation, lease -> launch.run(lease, planes, at, notes));
        if (stop == 0) {
          return size;
        }
        // One pixel cannot be split, however many samples it has.
        room = room.grown(stop, size == 1 ? 1 : size * samples);
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void rest() {
    device.freeSlots();
  }

  /** Where the parts of one launch lie in its slot. */
  private final class Launch {
    private final int pixels;
    private final int samples;
    private final int threads;
    private final long means;
    private final long meansBytes;
    private final long parameters;
    private final long journal;
    private final long results;
    private final long own;
    private final long groupData;
    private final long bytes;

    Launch(int pixels, int samples, int planes) {
      this.pixels = pixels;
      this.samples = samples;
      threads = Math.ceilDiv(Math.min(mostThreads, pixels * samples), Abi.BLOCK) * Abi.BLOCK;
      Offsets offsets = new Offsets();
      meansBytes = (long) Float.BYTES * planes * pixels;
      means = offsets.take(meansBytes + Integer.BYTES * DeviceProgram.VALUES);
      parameters = offsets.take(program.parameterBytes());
      journal = offsets.take((long) Abi.JOURNAL_RECORDS + room.journalBytes());
      results = offsets.take(Integer.BYTES * DeviceProgram.VALUES + meansBytes * samples);
      own = offsets.take((long) threads * program.ownBytes());
      groupData = offsets.take((long) threads * program.groupBufferBytes());
      bytes = offsets.end();
    }

    /** Gives the stop word. */
    int run(Lease lease, float[][] planes, int at, int[] notes) {
      LaunchSlot slot = lease.slots().getFirst();
      MemorySegment block = slot.pinned().asSlice(parameters);
      block.set(JAVA_LONG, KernelAbi.SELF, slot.address(parameters));
      block.set(JAVA_LONG, KernelAbi.SHARED, tenant.shared());
      block.set(JAVA_LONG, KernelAbi.OWN, slot.address(own));
      block.set(JAVA_LONG, KernelAbi.RESULTS, slot.address(results));
      block.set(JAVA_LONG, KernelAbi.JOURNAL, slot.address(journal));
      block.set(JAVA_LONG, KernelAbi.ATLAS, lease.atlas());
      block.set(JAVA_LONG, KernelAbi.GROUPDATA, slot.address(groupData));
      block.set(JAVA_LONG, KernelAbi.TRIANGLES, tenant.triangles());
      for (int i = 0; i < answers.size(); i++) {
        KernelProgram.Part part = program.parts().get(i);
        answers
            .get(i)
            .putUniforms(
                part.layout(), block.asSlice(part.interactive()), block.asSlice(part.answers()));
      }
      int headBytes = Integer.BYTES * DeviceProgram.VALUES;
      MemorySegment head = slot.pinned().asSlice(means + meansBytes, headBytes);
      try (Arena arena = Arena.ofConfined()) {
        long stream =
            slot.send(parameters, journal, room.journalBytes(), DeviceExecutor.OWN_STREAMS);
        lease.device().enqueueClear(stream, slot.address(results), headBytes);
        tenant
            .program()
            .launch(
                stream,
                block.asSlice(KernelAbi.SELF, Long.BYTES),
                slot.address(parameters),
                threads);
        MemorySegment job = arena.allocate(AVERAGE_BYTES, Long.BYTES);
        job.set(JAVA_LONG, 0, slot.address(results + headBytes));
        job.set(JAVA_LONG, 8, slot.address(means));
        job.set(JAVA_INT, 16, planes.length * pixels);
        job.set(JAVA_INT, 20, samples);
        device.averager.program().launch(stream, job, 0, planes.length * pixels);
        slot.receive(means, meansBytes);
        lease.device().enqueueDownload(stream, slot.address(results), head);
        slot.seal();
        int stop = lease.await(slot);
        if (stop != 0) {
          return stop;
        }
        replay.run(slot.records(journal, arena), MemorySegment.NULL, 0, threads, _ -> {});
      }
      for (int plane = 0; plane < planes.length; plane++) {
        MemorySegment.copy(
            slot.pinned(),
            JAVA_FLOAT,
            means + (long) Float.BYTES * plane * pixels,
            planes[plane],
            at,
            pixels);
      }
      for (int note = 1; note < notes.length; note++) {
        notes[note] |= head.getAtIndex(JAVA_INT, note);
      }
      return 0;
    }
  }
}
