package dev.chiaro.internal.x86.run;

import dev.chiaro.Tier;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executable;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.runtime.Tiered;
import dev.chiaro.internal.x86.Program;
import dev.chiaro.internal.x86.select.Workspace;
import java.lang.foreign.MemorySegment;

/** A program in executable memory, which is freed once this and its executors are unreachable. */
public final class LoadedProgram implements Executable, Tiered {

  final Workspace layout;
  final int workspaceBytes;
  final MemorySegment start;
  final MemorySegment resume;
  final MemorySegment pause;

  public LoadedProgram(Program program) {
    layout = program.workspace();
    workspaceBytes = program.workspaceBytes();
    MemorySegment code = Pages.executable(program.bytes());
    start = code.asSlice(program.start());
    resume = code.asSlice(program.resume());
    pause = code.asSlice(program.pause());
  }

  @Override
  public int capacity() {
    return layout.capacity;
  }

  @Override
  public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
    return new MachineExecutor(this, linker, cancellation, memory);
  }

  @Override
  public Reached reached() {
    return layout.lanes == 1
        ? Reached.of(Tier.MACHINE_SCALAR)
        : new Reached(Tier.MACHINE_WIDE, Byte.SIZE * layout.vector().bytes, 0, 0);
  }
}
