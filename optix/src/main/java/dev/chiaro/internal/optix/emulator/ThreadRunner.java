package dev.chiaro.internal.optix.emulator;

import dev.chiaro.internal.optix.emulator.PtxRoutine.Slots;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the threads of one launch, one after another. */
final class ThreadRunner {
  /** The first slots of every frame. A kernel's are set for each thread. */
  static final List<String> SPECIAL_REGISTERS = List.of("%ctaid.x", "%ntid.x", "%tid.x");

  private static final int BRANCHES_UNPOLLED = 1 << 14;

  private final PtxModule module;
  private final DeviceMemory memory;
  private final @Nullable OptixIntrinsics optix;
  private final Runnable poll;
  private int index;
  private int branches;

  ThreadRunner(
      PtxModule module, DeviceMemory memory, @Nullable OptixIntrinsics optix, Runnable poll) {
    this.module = module;
    this.memory = memory;
    this.optix = optix;
    this.poll = poll;
  }

  /** Goes from the last thread to the first, as nothing may count on their order. */
  void run(PtxRoutine kernel, int blocks, int threads) {
    for (index = blocks * threads - 1; index >= 0; index--) {
      kernel.frame[0] = index / threads;
      kernel.frame[1] = threads;
      kernel.frame[2] = index % threads;
      run(kernel);
    }
  }

  int index() {
    return index;
  }

  void run(PtxRoutine routine) {
    routine.locals.forEach(memory::poison);
    long[] frame = routine.frame;
    Statement[] code = routine.code;
    int next = 0;
    while (true) {
      Statement s = code[next++];
      if (s.guard >= 0 && frame[s.guard] != s.runsIf) {
        continue;
      }
      switch (s.action) {
        case COMPUTE -> s.stretch.run(frame);
        case BRANCH -> {
          next = s.where;
          if (++branches % BRANCHES_UNPOLLED == 0) {
            poll.run();
          }
        }
        case CALL -> call(s, frame);
        case RETURN -> {
          return;
        }
        case TRAP -> throw new PtxFault("a thread came to a trap, or to the end of its code");
      }
    }
  }

  private void call(Statement call, long[] frame) {
    if (call.target.startsWith(OptixIntrinsics.PREFIX)) {
      optix().call(call, frame, this);
    } else if (call.target.isEmpty()) {
      optix().runCallable(() -> call(call, frame, optix().callable(frame[call.where])));
    } else {
      call(call, frame, module.routine(call.target));
    }
  }

  private void call(Statement call, long[] frame, PtxRoutine callee) {
    copy(frame, call.arguments, callee.frame, callee.parameters);
    run(callee);
    copy(callee.frame, callee.results, frame, call.results);
  }

  private OptixIntrinsics optix() {
    if (optix == null) {
      throw new PtxFault("a CUDA kernel calls on OptiX");
    }
    return optix;
  }

  private static void copy(long[] from, List<Slots> sources, long[] to, List<Slots> targets) {
    if (sources.size() != targets.size()) {
      throw new PtxFault("a call has the wrong number of arguments or results");
    }
    for (int i = 0; i < sources.size(); i++) {
      if (sources.get(i).count() != targets.get(i).count()) {
        throw new PtxFault("a call has an argument or a result of the wrong size");
      }
      for (int slot = 0; slot < sources.get(i).count(); slot++) {
        to[targets.get(i).first() + slot] = from[sources.get(i).first() + slot];
      }
    }
  }
}
