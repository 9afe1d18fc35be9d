package dev.chiaro.internal.x86;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.x86.allocate.Allocator;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Registers;
import dev.chiaro.internal.x86.encode.Size;
import dev.chiaro.internal.x86.select.ConstantPool;
import dev.chiaro.internal.x86.select.FunctionSelector;
import dev.chiaro.internal.x86.select.Routine;
import dev.chiaro.internal.x86.select.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * A module as machine code that may lie at any address. It has three C functions:
 *
 * <ul>
 *   <li>{@code int start(void *workspace, int count)} shades the first points of the columns.
 *   <li>{@code int resume(void *workspace)} goes on after a pause. A paused program may also be
 *       started again, or dropped.
 *   <li>{@code pause} serves as {@link Workspace#SERVE} for a host that cannot be called back. It
 *       makes the first two return the site's number plus one.
 * </ul>
 *
 * <p>All state is in the {@link Workspace}. The code takes 80 bytes of the caller's stack, however
 * deep its calls go and however large its arrays are.
 */
public final class Program {
  /** What {@code start} and {@code resume} return, unless they pause. */
  public static final int DONE = 0;

  public static final int CANCELLED = -1;

  /** An odd number of words, so that with the return address the stack is aligned for calls. */
  private static final int[] SAVED = {
    Registers.RBX,
    Registers.RBP,
    Registers.R12,
    Registers.R13,
    Registers.R14,
    Registers.R15,
    Registers.RAX
  };

  private final Assembler out = new Assembler();
  private final ConstantPool pool = new ConstantPool();
  private final IrModule module;
  private final Workspace workspace;
  private final int workspaceBytes;
  private final int start;
  private final int resume;
  private final int pause;

  /** Compiles a module that is scalar, or that was widened to {@code lanes} in registers. */
  public Program(
      IrModule module, List<Root> hostRoots, InstructionSet instructions, int lanes, int capacity) {
    this.module = module;
    workspace = new Workspace(module, hostRoots, instructions, lanes, capacity);
    int cancelled = out.size();
    out.moveValue(Registers.RAX, CANCELLED);
    int exit = writeExit();
    pause = out.size();
    out.emit(Opcode.LEA, Size.DWORD, Registers.RAX, 0, Memory.at(Registers.RSI, 1), 0);
    out.ret();
    FunctionSelector.Shared shared =
        new FunctionSelector.Shared(
            module,
            out,
            workspace,
            pool,
            new HashMap<>(),
            writeServiceCaller(exit),
            new Allocator.Stop(header(Workspace.CANCELLED), cancelled));
    Routine entry = FunctionSelector.write(module.entry(), shared);
    workspaceBytes = entry.frameEnd();
    List<Memory> laneOffsets = new ArrayList<>();
    for (int part = 0; part < entry.parameters().size(); part++) {
      int bytes = workspace.vector().bytes;
      laneOffsets.add(pool.series(part * bytes, Integer.BYTES, bytes / Integer.BYTES));
    }
    int constants = pool.appendTo(out);
    start = writeStart(constants, entry, laneOffsets, exit);
    resume = writeResume(constants);
  }

  private static Memory header(int offset) {
    return Memory.at(Registers.WORKSPACE, offset);
  }

  private int writeEntrance(int constants) {
    out.align(Temp.Kind.XMM.bytes);
    int address = out.size();
    for (int register : SAVED) {
      out.emit(Opcode.PUSH, Size.DWORD, 0, 0, register, 0);
    }
    out.emit(Opcode.MOV, Size.QWORD, Registers.WORKSPACE, 0, Registers.RDI, 0);
    out.emit(Opcode.MOV_OUT, Size.QWORD, Registers.RSP, 0, header(Workspace.STACK), 0);
    out.loadAddress(Registers.CONSTANTS, constants);
    return address;
  }

  /** Returns EAX to the host, from any depth. */
  private int writeExit() {
    int address = out.size();
    out.emit(Opcode.MOV, Size.QWORD, Registers.RSP, 0, header(Workspace.STACK), 0);
    out.emit(Opcode.POP, Size.DWORD, 0, 0, Registers.RSI, 0);
    for (int i = SAVED.length - 2; i >= 0; i--) {
      out.emit(Opcode.POP, Size.DWORD, 0, 0, SAVED[i], 0);
    }
    out.vzeroupper();
    out.ret();
    return address;
  }

  private int writeServiceCaller(int exit) {
    int address = out.size();
    out.emit(Opcode.POP, Size.DWORD, 0, 0, header(Workspace.RESUME), 0);
    out.emit(Opcode.MOV, Size.QWORD, Registers.RDI, 0, Registers.WORKSPACE, 0);
    out.vzeroupper();
    out.emit(Opcode.CALL, Size.DWORD, 0, 0, header(Workspace.SERVE), 0);
    out.emit(Opcode.TEST, Size.DWORD, Registers.RAX, 0, Registers.RAX, 0);
    out.jump(Condition.NOT_EQUAL, exit, true);
    goOn();
    return address;
  }

  private void goOn() {
    out.emit(Opcode.PUSH, Size.DWORD, 0, 0, header(Workspace.RESUME), 0);
    out.ret();
  }

  private int writeResume(int constants) {
    int address = writeEntrance(constants);
    out.emit(Opcode.MOV, Size.DWORD, Registers.CURSOR, 0, header(Workspace.POINT), 0);
    out.emit(Opcode.ADD, Size.QWORD, Registers.CURSOR, 0, Registers.WORKSPACE, 0);
    goOn();
    return address;
  }

  /** The loop over the points, whose count must be at least 1. */
  private int writeStart(int constants, Routine entry, List<Memory> laneOffsets, int exit) {
    int address = writeEntrance(constants);
    int left = Registers.VECTOR0 + 15;
    out.emit(Opcode.SHL_BY, Size.DWORD, 0, 0, Registers.RSI, 2);
    out.emit(Opcode.MOV_OUT, Size.DWORD, Registers.RSI, 0, header(Workspace.END), 0);
    out.emit(Opcode.VPXOR, Size.XMM, left, left, left, 0);
    for (int at = 0; at < Integer.BYTES * workspace.memoCount(); at += Temp.Kind.YMM.bytes) {
      out.emit(Opcode.VMOVUPS_OUT, Size.YMM, left, 0, header(Workspace.MEMOS + at), 0);
    }
    out.moveValue(Registers.RAX, 0);

    int turn = out.size();
    out.emit(Opcode.MOV_OUT, Size.DWORD, Registers.RAX, 0, header(Workspace.POINT), 0);
    out.emit(
        Opcode.LEA,
        Size.QWORD,
        Registers.CURSOR,
        0,
        new Memory(Registers.WORKSPACE, Registers.RAX, 0, 0),
        0);
    if (workspace.blocks != 0) {
      Memory own = header(workspace.blocks + Workspace.OWN_BLOCK);
      Memory columns = header(workspace.blocks + Workspace.OWN_COLUMNS);
      out.emit(Opcode.MOV, Size.QWORD, Registers.RSI, 0, own, 0);
      out.emit(Opcode.ADD, Size.QWORD, Registers.RSI, 0, Registers.RAX, 0);
      out.emit(Opcode.MOV_OUT, Size.QWORD, Registers.RSI, 0, columns, 0);
    }
    if (!laneOffsets.isEmpty()) {
      out.emit(Opcode.NEG, Size.DWORD, 0, 0, Registers.RAX, 0);
      out.emit(Opcode.ADD, Size.DWORD, Registers.RAX, 0, header(Workspace.END), 0);
      out.emit(Opcode.VMOVD, Size.XMM, left, 0, Registers.RAX, 0);
      out.emit(Opcode.VBROADCASTSS, workspace.vector().size, left, 0, left, 0);
    }
    for (int part = 0; part < laneOffsets.size(); part++) {
      Routine.Port mask = entry.parameters().get(part);
      if (mask != null) {
        Size size = workspace.vector().size;
        out.emit(Opcode.VPCMPGTD, size, mask.register(), left, laneOffsets.get(part), 0);
      }
    }
    out.call(entry.address());
    out.emit(Opcode.MOV, Size.DWORD, Registers.RAX, 0, header(Workspace.POINT), 0);
    out.emit(Opcode.ADD_BY, Size.DWORD, 0, 0, Registers.RAX, Integer.BYTES * workspace.lanes);
    out.emit(Opcode.CMP, Size.DWORD, Registers.RAX, 0, header(Workspace.END), 0);
    out.jump(Condition.LESS, turn, false);
    out.moveValue(Registers.RAX, DONE);
    out.jump(null, exit, false);
    return address;
  }

  public byte[] bytes() {
    return out.toBytes();
  }

  public Workspace workspace() {
    return workspace;
  }

  public int workspaceBytes() {
    return workspaceBytes;
  }

  /** The offsets of the three functions in the bytes. */
  public int start() {
    return start;
  }

  public int resume() {
    return resume;
  }

  public int pause() {
    return pause;
  }

  /** What the code was written from, whose calls the sites name. */
  public IrModule module() {
    return module;
  }
}
