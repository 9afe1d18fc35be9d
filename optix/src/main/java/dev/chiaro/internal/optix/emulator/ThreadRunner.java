package dev.chiaro.internal.optix.emulator;

import dev.chiaro.internal.optix.emulator.PtxRoutine.Slots;
import dev.chiaro.internal.optix.emulator.PtxRoutine.Statement;
import java.util.List;

/** Runs the threads of one launch, one after another. */
final class ThreadRunner {
  /** The first slots of every frame. A kernel's are set for each thread. */
  static final List<String> SPECIAL_REGISTERS = List.of("%ctaid.x", "%ntid.x", "%tid.x");

  private static final int BRANCHES_UNPOLLED = 1 << 14;

  /** The address of the first callable. It is like no other, so that a mix-up shows. */
  private static final long CALLABLES = 0x7ca11L << 40;

  private final PtxModule module;
  private final DeviceMemory memory;
  private final List<PtxRoutine> callables;
  private final Runnable poll;
  private int index;
  private int branches;

  ThreadRunner(PtxModule module, DeviceMemory memory, List<PtxRoutine> callables, Runnable poll) {
    this.module = module;
    this.memory = memory;
    this.callables = callables;
    this.poll = poll;
  }

  /** Goes from the last thread to the first, as nothing may count on their order. */
  void run(PtxRoutine kernel, int blocks, int threads) {
    for (index = blocks * threads - 1; index >= 0; index--) {
      kernel.frame[0] = index / threads;
      kernel.frame[1] = threads;
      kernel.frame[2] = index % threads;
      kernel.locals.forEach(memory::poison);
      run(kernel);
    }
  }

  private void run(PtxRoutine routine) {
    long[] frame = routine.frame;
    Statement[] code = routine.code;
    int next = 0;
    while (true) {
      Statement s = code[next++];
      if (s.guard >= 0 && frame[s.guard] != s.runsIf) {
        continue;
      }
      switch (s.action) {
        case COMPUTE -> frame[s.result] = s.operation.apply(frame[s.a], frame[s.b], frame[s.c]);
        case LOAD -> frame[s.result] = memory.read(address(s, frame), s.bytes);
        case STORE -> memory.write(address(s, frame), s.bytes, frame[s.b]);
        case ATOMIC -> {
          long address = memory.toGeneric(address(s, frame), DeviceMemory.StateSpace.GLOBAL);
          long old = memory.read(address, s.bytes);
          memory.write(address, s.bytes, s.operation.apply(old, frame[s.b], 0));
          frame[s.result] = old;
        }
        case TO_GENERIC -> frame[s.result] = address(s, frame);
        case BRANCH -> {
          next = s.offset;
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

  private long address(Statement access, long[] frame) {
    long address = frame[access.a] + access.offset;
    return access.space == null ? address : memory.toGeneric(address, access.space);
  }

  private void call(Statement call, long[] frame) {
    switch (call.target) {
      case "_optix_get_launch_index_x" -> frame[call.results.getFirst().first()] = index;
      case "_optix_call_direct_callable" ->
          frame[call.results.getFirst().first()] =
              CALLABLES + frame[call.arguments.getFirst().first()];
      default -> {
        PtxRoutine callee =
            call.target.isEmpty()
                ? callables.get(Math.toIntExact(frame[call.a] - CALLABLES))
                : module.routine(call.target);
        copy(frame, call.arguments, callee.frame, callee.parameters);
        run(callee);
        copy(callee.frame, callee.results, frame, call.results);
      }
    }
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
