package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.RootUses;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.Analysis;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Replaces a cheap construct that has no effects and no way out but its own end by straight code
 * that runs all its paths and selects the results.
 *
 * @param budget the most instructions that such a construct may hold
 */
public record ConvertIfs(int budget) implements Pass.OfFunction {
  @Override
  public Set<Analysis.OfModule<?>> preserves() {
    return Set.of(Effects.ANALYSIS, RootUses.ANALYSIS);
  }

  @Override
  public Function run(Function function, PassContext context) {
    Conversion conversion = new Conversion(function, context, budget);
    conversion.cost(function.body());
    return conversion.cheap.isEmpty() ? function : conversion.rewrite();
  }

  /** An exit that is taken where {@code condition} holds. */
  private record Arrival(IrValue condition, List<IrValue> values) {}

  private static final class Conversion extends Rewriter {
    private final Effects effects;
    private final Structure structure;
    private final int budget;
    private final BitSet cheap = new BitSet();
    private final Map<Integer, List<Arrival>> arrivals = new HashMap<>();

    Conversion(Function function, PassContext context, int budget) {
      super(function, context.newBuilder());
      this.effects = context.get(Effects.ANALYSIS);
      this.structure = context.get(Structure.ANALYSIS, function);
      this.budget = budget;
    }

    /** Marks the constructs to convert. What cannot be converted costs more than the budget. */
    long cost(Region region) {
      long total = 0;
      for (Instruction instruction : region.instructions()) {
        if (instruction instanceof Instruction.Construct construct) {
          boolean flattens =
              construct instanceof Instruction.If || construct instanceof Instruction.Block;
          long inner = flattens ? 0 : budget + 1L;
          for (Region part : construct.regions()) {
            inner += cost(part);
          }
          for (Register result : construct.results()) {
            inner += result.type() instanceof Type.Scalar ? 0 : budget + 1L;
          }
          cheap.set(construct.label().id(), inner <= budget && !structure.isEscaped(construct));
          total += inner + 1;
        } else {
          total += effects.isSpeculable(instruction) ? 1 : budget + 1L;
        }
      }
      return total;
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Construct construct
          && cheap.get(construct.label().id())) {
        flatten(construct, Constant.TRUE);
      } else {
        super.instruction(instruction);
      }
    }

    /** Emits a construct that is entered where {@code entered} holds; gives where it is exited. */
    private IrValue flatten(Instruction.Construct construct, IrValue entered) {
      List<Arrival> exits = new ArrayList<>();
      arrivals.put(construct.label().id(), exits);
      if (construct instanceof Instruction.If branch) {
        IrValue condition = map(branch.condition());
        flatten(branch.then(), out.op(Primitive.BAND, entered, condition));
        flatten(
            branch.otherwise(), out.op(Primitive.BAND, entered, out.op(Primitive.NOT, condition)));
      } else {
        flatten(((Instruction.Block) construct).body(), entered);
      }
      for (int i = 0; i < construct.results().size(); i++) {
        Register result = construct.results().get(i);
        IrValue chosen =
            exits.isEmpty()
                ? Constant.zero((Type.Scalar) result.type())
                : exits.getLast().values.get(i);
        for (int exit = exits.size() - 2; exit >= 0; exit--) {
          chosen =
              out.op(
                  Primitive.SELECT,
                  exits.get(exit).condition,
                  exits.get(exit).values.get(i),
                  chosen);
        }
        bind(result, chosen);
      }
      IrValue exited = Constant.FALSE;
      for (Arrival exit : exits) {
        exited = out.op(Primitive.BOR, exited, exit.condition);
      }
      return exited;
    }

    private void flatten(Region region, IrValue entered) {
      IrValue reached = entered;
      for (Instruction instruction : region.instructions()) {
        if (instruction instanceof Instruction.Construct construct
            && structure.isEscaped(construct)) {
          reached = flatten(construct, reached);
        } else {
          instruction(instruction);
        }
      }
      if (region.end() instanceof Terminator.Exit exit) {
        Objects.requireNonNull(arrivals.get(exit.target().id()))
            .add(new Arrival(reached, map(exit.values())));
      }
    }
  }
}
