package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one function. */
public final class Allocator {
  private final Uses uses;
  private final FrameSlots frame;
  private final Assembler out = new Assembler();
  private final Transfers transfers = new Transfers(out);
  private final RegisterFile file;
  private final Instructions instructions;
  private final ParallelMoves moves;
  private final Merges merges;
  private final Stop stop;
  private final List<Block> inLine = new ArrayList<>();
  private final List<Block> aside = new ArrayList<>();
  private Block block = new Block();

  /** Where a function that calls others keeps its return address, so that the stack never grows. */
  private @Nullable Memory returnAddress;

  /** On each turn a loop goes to the code at {@code address} if the word {@code flag} is set. */
  public record Stop(Memory flag, int address) {}

  private Allocator(List<MachineStep> steps, FrameSlots frame, Stop stop) {
    this.frame = frame;
    this.stop = stop;
    uses = new Uses(steps);
    file = new RegisterFile(uses, frame, transfers);
    instructions = new Instructions(file, transfers, out);
    moves = new ParallelMoves(transfers, frame);
    merges = new Merges(frame, moves);
  }

  /** Appends a function to a program, and returns the set of registers that calling it changes. */
  public static long write(
      List<MachineStep> steps, FrameSlots frame, Stop stop, Assembler program) {
    Allocator allocator = new Allocator(steps, frame, stop);
    allocator.run();
    allocator.inLine.addAll(allocator.aside);
    BlockJoiner.write(allocator.inLine, allocator.out, program);
    return allocator.file.touched | allocator.moves.spares;
  }

  private void run() {
    List<MachineStep> steps = uses.steps;
    open(block);
    for (int position = 0; position < steps.size(); position++) {
      MachineStep step = steps.get(position);
      file.begin(step, position);
      if (step instanceof MachineStep.Compute compute) {
        instructions.compute(compute);
      } else {
        other(step);
      }
    }
    block.to = out.size();
  }

  private void other(MachineStep step) {
    switch (step) {
      case MachineStep.Compute compute -> instructions.compute(compute);
      case MachineStep.Access access -> instructions.access(access);
      case MachineStep.Flag flag -> instructions.flag(flag);
      case MachineStep.Jump jump -> jump(jump);
      case MachineStep.Label label -> label(label);
      case MachineStep.LoopEnd end -> {
        for (Temp brought : end.brought) {
          if (file.ends(brought)) {
            frame.release(brought);
          }
        }
      }
      case MachineStep.Enter enter -> enter(enter);
      case MachineStep.Call call -> call(call);
      case MachineStep.Return exit -> leave(exit);
    }
  }

  private void open(Block next) {
    block.to = out.size();
    block = next;
    block.from = out.size();
    inLine.add(block);
  }

  private void enter(MachineStep.Enter enter) {
    for (MachineStep step : uses.steps) {
      if (step instanceof MachineStep.Call && returnAddress == null) {
        returnAddress = frame.fresh(Long.BYTES);
        out.emit(Opcode.POP, Size.DWORD, 0, 0, returnAddress, 0);
      }
    }
    for (int i = 0; i < enter.results.length; i++) {
      file.define(enter.registers[i], enter.results[i]);
    }
  }

  private void leave(MachineStep.Return exit) {
    pass(exit, exit.registers);
    if (returnAddress != null) {
      out.emit(Opcode.PUSH, Size.DWORD, 0, 0, returnAddress, 0);
    }
    out.ret();
  }

  private void call(MachineStep.Call call) {
    long lost = call.clobbered;
    for (long left = file.now.taken & lost; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      Temp temp = file.now.holder(register);
      long safe = temp.kind.registers() & ~lost & ~file.now.taken;
      if (file.ends(temp) || temp.isFixed) {
        continue;
      }
      if (safe == 0) {
        file.save(register);
      } else {
        boolean isDirty = file.now.isDirty(register);
        file.drop(register);
        file.put(temp.kind.best(safe), temp, isDirty);
        transfers.move(temp.kind, temp.register, register);
      }
    }
    pass(call, call.argumentRegisters);
    for (long left = file.now.taken & lost; left != 0; left &= left - 1) {
      file.drop(Long.numberOfTrailingZeros(left));
    }
    file.touched |= lost;
    block.calls = true;
    block.address = call.target;
    open(new Block());
    for (int i = 0; i < call.results.length; i++) {
      file.define(call.resultRegisters[i], call.results[i]);
    }
  }

  /** Puts a step's sources in registers whose values are no longer needed there. */
  private void pass(MachineStep step, int[] registers) {
    long inUse = file.now.taken;
    for (int i = 0; i < registers.length; i++) {
      moves.toRegister(step.sources[i], step.sources[i].register, registers[i]);
      inUse |= 1L << registers[i];
    }
    moves.write(inUse);
    file.touched |= inUse;
    file.retire(step);
  }

  private void jump(MachineStep.Jump jump) {
    MachineStep.Label label = jump.target;
    if (label.startsLoop && label.assignment == null) {
      prepareLoop(label);
    }
    Block from = block;
    Edge edge = new Edge(jump, new Assignment(file.now), from, new Block());
    from.condition = jump.condition;
    from.to = out.size();
    if (jump.condition == null) {
      inLine.add(edge.moves());
    }
    if (label.assignment == null) {
      label.edges.add(edge);
    } else {
      connect(edge, label, label.assignment);
    }
    file.retire(jump);
    block = new Block();
    if (jump.condition != null) {
      open(block);
    }
  }

  /**
   * Stores what outlives the loop's entry, so that no turn does, and frees the registers of what
   * the loop does not read.
   */
  private void prepareLoop(MachineStep.Label head) {
    for (long left = file.now.taken; left != 0; left &= left - 1) {
      int register = Long.numberOfTrailingZeros(left);
      Temp temp = file.now.holder(register);
      if (!file.ends(temp)) {
        file.save(register);
        if (uses.next(temp, file.position) > head.end) {
          file.drop(register);
        }
      }
    }
  }

  private void label(MachineStep.Label label) {
    instructions.forgetPointer();
    block.to = out.size();
    Assignment assignment = merges.choose(label);
    label.assignment = assignment;
    for (Edge edge : label.edges) {
      connect(edge, label, assignment);
    }
    block = new Block();
    open(label.block);
    file.become(assignment);
    if (label.startsLoop) {
      out.emit(Opcode.CMP_WITH, Size.DWORD, 0, 0, stop.flag, 0);
      block.condition = Condition.NOT_EQUAL;
      block.address = stop.address;
      open(new Block());
    }
  }

  private void connect(Edge edge, MachineStep.Label label, Assignment after) {
    Block path = edge.moves();
    path.from = out.size();
    merges.writeMoves(edge, label, after);
    path.to = out.size();
    path.next = label.block;
    if (edge.jump().condition == null) {
      return;
    }
    edge.from().next = path.from == path.to ? label.block : path;
    if (path.from != path.to) {
      aside.add(path);
    }
  }
}
