package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a loop whose turns can be counted by a copy of each turn, innermost loops first. The
 * counter then folds, and with it indices and whatever else is computed from it.
 *
 * @param budget the most instructions that one loop may become
 */
public record UnrollLoops(int budget) implements Pass.OfFunction {
  private static final int MOST_TURNS = 64;
  private static final int DEEPEST_NEST = 4;

  @Override
  public Function run(Function function, PassContext context) {
    Function current = function;
    for (int round = 0; round < DEEPEST_NEST; round++) {
      Map<Integer, Integer> turns = new HashMap<>();
      for (Instruction.Loop loop : context.get(Structure.ANALYSIS, current).loops()) {
        int count = isInnermost(loop) ? new TurnCounter(loop, budget).count() : 0;
        if (count > 0) {
          turns.put(loop.label().id(), count);
        }
      }
      if (turns.isEmpty()) {
        break;
      }
      current = new Unrolling(current, context, turns).rewrite();
    }
    return current;
  }

  private static boolean isInnermost(Instruction.Loop loop) {
    boolean[] nested = {false};
    loop.body()
        .forEachInstruction(instruction -> nested[0] |= instruction instanceof Instruction.Loop);
    return !nested[0];
  }

  /** Runs a loop on its constants alone, until it is sure to leave. */
  private static final class TurnCounter {
    private final Instruction.Loop loop;
    private final Map<IrValue, Integer> known = new HashMap<>();
    private int budget;

    TurnCounter(Instruction.Loop loop, int budget) {
      this.loop = loop;
      this.budget = budget;
    }

    /** How often the body is entered at most, or 0 if that is unknown or too costly. */
    int count() {
      List<IrValue> incoming = loop.operands();
      for (int turn = 1; turn <= MOST_TURNS + 1; turn++) {
        assign(loop.parameters(), incoming);
        Terminator end = walk(loop.body());
        if (end == null || budget < 0) {
          return 0;
        }
        if (!isRepeat(end)) {
          return turn;
        }
        incoming = end.values();
      }
      return 0;
    }

    /** The terminator that the known values lead to, or null if an unknown path could repeat. */
    private @Nullable Terminator walk(Region region) {
      for (Instruction instruction : region.instructions()) {
        Integer condition =
            instruction instanceof Instruction.If branch ? bits(branch.condition()) : null;
        if (instruction instanceof Instruction.If branch && condition != null) {
          Region taken = condition != 0 ? branch.then() : branch.otherwise();
          if (!(taken.end() instanceof Terminator.Exit exit && exit.target().equals(branch.label()))
              && !isTarget(taken, branch.label())) {
            return walk(taken);
          }
        }
        if (instruction instanceof Instruction.Construct construct) {
          boolean[] repeats = {false};
          for (Region inner : construct.regions()) {
            inner.forEachJump(jump -> repeats[0] |= isRepeat(jump));
            budget -= inner.size();
          }
          if (repeats[0]) {
            return null;
          }
        }
        if (!(instruction instanceof Instruction.Compute compute && evaluate(compute))) {
          instruction.results().forEach(known::remove);
          budget -= isFoldable(instruction) ? 0 : 1;
        }
      }
      return region.end();
    }

    /** A guard on a known condition disappears. */
    private boolean isFoldable(Instruction instruction) {
      return instruction instanceof Instruction.If branch && bits(branch.condition()) != null;
    }

    private static boolean isTarget(Region region, Label label) {
      boolean[] found = {false};
      region.forEachJump(jump -> found[0] |= jump.target().equals(label));
      return found[0];
    }

    private boolean evaluate(Instruction.Compute compute) {
      int[] operands = new int[3];
      for (int i = 0; i < compute.operands().size(); i++) {
        Integer bits = bits(compute.operands().get(i));
        if (bits == null
            || compute.primitive().isDerivativeMarker()
            || compute.primitive().isLaneOperation()) {
          return false;
        }
        operands[i] = bits;
      }
      known.put(
          compute.result(), compute.primitive().evaluate(operands[0], operands[1], operands[2]));
      return true;
    }

    private void assign(List<Register> parameters, List<IrValue> values) {
      Map<IrValue, Integer> next = new HashMap<>();
      for (int i = 0; i < parameters.size(); i++) {
        Integer bits = bits(values.get(i));
        if (bits != null) {
          next.put(parameters.get(i), bits);
        }
      }
      known.clear();
      known.putAll(next);
    }

    private boolean isRepeat(Terminator terminator) {
      return terminator instanceof Terminator.Repeat repeat && repeat.target().equals(loop.label());
    }

    private @Nullable Integer bits(IrValue value) {
      return value instanceof Constant constant
          ? Integer.valueOf(constant.bits())
          : known.get(value);
    }
  }

  private static final class Unrolling extends Rewriter {
    private final Map<Integer, Integer> turns;

    /** While a turn is copied: the label of its loop, and of the block that stands for the turn. */
    private @Nullable Label unrolled;

    private Label turn;

    Unrolling(Function function, PassContext context, Map<Integer, Integer> turns) {
      super(function, context.newBuilder());
      this.turns = turns;
      this.turn = out.functionLabel();
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Loop loop && turns.containsKey(loop.label().id())) {
        int count = turns.get(loop.label().id());
        unrolled = loop.label();
        bind(
            loop.results(),
            out.opBlock(types(loop.results()), label -> unroll(loop, label, count)));
        unrolled = null;
      } else {
        super.instruction(instruction);
      }
    }

    private void unroll(Instruction.Loop loop, Label whole, int count) {
      bind(loop.label(), whole);
      List<IrValue> parameters = map(loop.operands());
      for (int i = 0; i < count; i++) {
        bind(loop.parameters(), parameters);
        parameters =
            out.opBlock(
                types(loop.parameters()),
                label -> {
                  turn = label;
                  region(loop.body());
                });
      }
    }

    @Override
    protected void end(Terminator terminator) {
      if (terminator instanceof Terminator.Repeat repeat && repeat.target().equals(unrolled)) {
        out.opExit(turn, map(repeat.values()));
      } else {
        super.end(terminator);
      }
    }
  }
}
