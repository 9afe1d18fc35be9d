package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.manager.Analysis;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What each function, and so each instruction, depends on and does. */
public final class Effects {
  public static final Analysis.OfModule<Effects> ANALYSIS =
      context -> new Effects(context.module());

  /** From the freest to the most bound. */
  public enum Level {
    /** Depends on its operands alone, at least throughout a batch. */
    PURE,
    /** Depends on the point, but not on when it runs. */
    POINT,
    /** Reads memory that may change. */
    READS,
    /** Writes memory, or is seen by the host. */
    WRITES;

    /** Whether it may be moved, and one result may stand for another with the same operands. */
    public boolean isTimeless() {
      return this == PURE || this == POINT;
    }
  }

  private record Summary(Level level, boolean loops) {}

  private final Map<String, Summary> summaries = new HashMap<>();

  private Effects(IrModule module) {
    for (Function function : module.calleesFirst()) {
      Level level = function.takesPointers() ? Level.WRITES : Level.PURE;
      boolean loops = false;
      for (Instruction instruction : function.notable()) {
        boolean isOwnMemory =
            instruction instanceof Instruction.Access access && space(access) == Space.LOCAL;
        if (!isOwnMemory && of(instruction).compareTo(level) > 0) {
          level = of(instruction);
        }
        loops |= mayLoop(instruction);
      }
      summaries.put(function.name(), new Summary(level, loops));
    }
  }

  /** The level of the instruction itself. A construct's contents do not count. */
  public Level of(Instruction instruction) {
    if (instruction instanceof Instruction.Access access) {
      if (access instanceof Instruction.Write) {
        return Level.WRITES;
      }
      return switch (space(access)) {
        case CONSTANT, UNIFORM -> Level.PURE;
        case INPUT -> Level.POINT;
        case OUTPUT, GROUP, LOCAL -> Level.READS;
      };
    }
    if (instruction instanceof Instruction.Invoke invoke) {
      return switch (invoke.extern().effect()) {
        case PURE, STABLE -> Level.PURE;
        case POINT -> Level.POINT;
        case WRITES -> Level.WRITES;
      };
    }
    return instruction instanceof Instruction.Call call ? summary(call).level : Level.PURE;
  }

  /** Whether the instruction is safe and cheap enough to run where the program would not. */
  public boolean isSpeculable(Instruction instruction) {
    if (instruction instanceof Instruction.Load load) {
      return Address.of(load.pointer()).exact();
    }
    return instruction instanceof Instruction.Compute || instruction instanceof Instruction.Gep;
  }

  /** Whether the instruction is a loop, or calls a function that has one. */
  public boolean mayLoop(Instruction instruction) {
    return instruction instanceof Instruction.Loop
        || (instruction instanceof Instruction.Call call && summary(call).loops);
  }

  private Summary summary(Instruction.Call call) {
    return Objects.requireNonNull(summaries.get(call.callee()), call.callee());
  }

  private static Space space(Instruction.Access access) {
    return ((Type.Pointer) access.pointer().type()).space();
  }
}
