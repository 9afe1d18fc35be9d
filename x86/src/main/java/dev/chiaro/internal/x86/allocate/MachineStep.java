package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction, or one piece of control flow, whose operands have no registers yet. */
public abstract sealed class MachineStep {
  public static final Temp[] NONE = {};

  /** Those of labels and jumps shrink, when a parameter turns out not to be needed. */
  Temp[] results;

  Temp[] sources;

  /** What sets the flags or the memory that this step reads, if that has no other purpose. */
  @Nullable MachineStep feeder;

  /** Whether it is a feeder, and none of the steps that it feeds is known to be needed. */
  boolean isIdle;

  private MachineStep(Temp[] results, Temp[] sources) {
    this.results = results;
    this.sources = sources;
    for (int i = 0; i < results.length; i++) {
      results[i].definition = this;
      results[i].resultIndex = i;
    }
  }

  /** Says that this step, which has no result, matters only for the sake of such others. */
  public final void feed(MachineStep consumer) {
    consumer.feeder = this;
    isIdle = true;
  }

  /** An instruction. Its sources are in the order of its opcode's form. */
  public static final class Compute extends MachineStep {
    final Opcode opcode;
    final Size size;
    final int immediate;

    public Compute(Opcode opcode, Size size, Temp[] results, Temp[] sources, int immediate) {
      super(results, sources);
      this.opcode = opcode;
      this.size = size;
      this.immediate = immediate;
    }
  }

  /** Sets a general register to 1 or 0 by the flags. */
  public static final class Flag extends MachineStep {
    final Condition condition;

    public Flag(Temp result, Condition condition) {
      super(new Temp[] {result}, NONE);
      this.condition = condition;
    }
  }

  /**
   * A load, a store or a gather. The sources are the index if there is one, and then the value of a
   * store or the mask of a gather.
   */
  public static final class Access extends MachineStep {
    final Memory memory;
    final boolean isIndexed;

    /** If this is not null, the scratch register is loaded from it, to be the base. */
    final @Nullable Memory pointer;

    public Access(
        Memory memory,
        @Nullable Memory pointer,
        boolean isIndexed,
        Temp[] results,
        Temp[] sources) {
      super(results, sources);
      this.memory = memory;
      this.pointer = pointer;
      this.isIndexed = isIndexed;
    }
  }

  /** A place that jumps go to. Its results are its parameters. */
  public static final class Label extends MachineStep {
    final boolean startsLoop;
    final List<Jump> jumps = new ArrayList<>(2);
    final List<Edge> edges = new ArrayList<>(2);
    final Block block = new Block();
    @Nullable Assignment assignment;

    /** The positions of the label, and of its loop's end. */
    int position;

    int end;

    /** The head of a loop is entered just once from above, by the jump before it. */
    public Label(Temp[] parameters, boolean startsLoop) {
      super(parameters, NONE);
      this.startsLoop = startsLoop;
    }

    public Temp[] parameters() {
      return results;
    }

    public boolean isReached() {
      return !jumps.isEmpty();
    }
  }

  /** Ends the innermost loop. */
  public static final class LoopEnd extends MachineStep {
    /** What the loop reads that was made before it. */
    final List<Temp> brought = new ArrayList<>();

    public LoopEnd() {
      super(NONE, NONE);
    }
  }

  /** Gives a label its parameters and goes there: always, or if the flags say so. */
  public static final class Jump extends MachineStep {
    final @Nullable Condition condition;
    final Label target;

    public Jump(@Nullable Condition condition, Label target, Temp[] arguments) {
      super(NONE, arguments);
      this.condition = condition;
      this.target = target;
      target.jumps.add(this);
    }
  }

  /** The first step, whose results are the parameters that come in registers. */
  public static final class Enter extends MachineStep {
    final int[] registers;

    public Enter(Temp[] parameters, int[] registers) {
      super(parameters, NONE);
      this.registers = registers;
    }
  }

  /** Calls code that is already written, and that may change the registers of a set. */
  public static final class Call extends MachineStep {
    final int target;
    final long clobbered;
    final int[] argumentRegisters;
    final int[] resultRegisters;

    public Call(
        int target,
        long clobbered,
        Temp[] arguments,
        int[] argumentRegisters,
        Temp[] results,
        int[] resultRegisters) {
      super(results, arguments);
      this.target = target;
      this.clobbered = clobbered;
      this.argumentRegisters = argumentRegisters;
      this.resultRegisters = resultRegisters;
    }
  }

  /** Leaves the function, with values in registers. */
  public static final class Return extends MachineStep {
    final int[] registers;

    public Return(Temp[] values, int[] registers) {
      super(NONE, values);
      this.registers = registers;
    }
  }
}
