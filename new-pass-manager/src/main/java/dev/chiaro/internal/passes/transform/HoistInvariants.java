package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.RootUses;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.Analysis;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Moves work that is the same on every turn out of its loop. Primitives move from any depth. Calls
 * move only from the loop's own region, and only if they are sure to end.
 */
public final class HoistInvariants implements Pass.OfFunction {
  @Override
  public Set<Analysis.OfModule<?>> preserves() {
    return Set.of(Effects.ANALYSIS, RootUses.ANALYSIS);
  }

  @Override
  public Function run(Function function, PassContext context) {
    boolean loops = !context.get(Structure.ANALYSIS, function).loops().isEmpty();
    return loops ? new Hoisting(function, context).rewrite() : function;
  }

  private static final class Hoisting extends Rewriter {
    private final Effects effects;
    private final BitSet hoisted = new BitSet();

    Hoisting(Function function, PassContext context) {
      super(function, context.newBuilder());
      effects = context.get(Effects.ANALYSIS);
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Loop loop) {
        BitSet inside = new BitSet();
        loop.parameters().forEach(parameter -> inside.set(parameter.id()));
        hoist(loop.body(), inside, true);
      }
      if (!isHoisted(instruction)) {
        super.instruction(instruction);
      }
    }

    private void hoist(Region region, BitSet inside, boolean ownRegion) {
      for (Instruction instruction : region.instructions()) {
        if (isHoisted(instruction)) {
          continue;
        }
        if (instruction instanceof Instruction.Construct construct) {
          if (construct instanceof Instruction.Loop loop) {
            loop.parameters().forEach(parameter -> inside.set(parameter.id()));
          }
          construct.regions().forEach(inner -> hoist(inner, inside, false));
        } else if (isMovable(instruction, ownRegion) && isInvariant(instruction, inside)) {
          super.instruction(instruction);
          hoisted.set(instruction.results().getFirst().id());
          continue;
        }
        instruction.results().forEach(result -> inside.set(result.id()));
      }
    }

    private boolean isMovable(Instruction instruction, boolean ownRegion) {
      boolean isCall = instruction instanceof Instruction.Call && !instruction.results().isEmpty();
      return effects.of(instruction).isTimeless()
          && (effects.isSpeculable(instruction)
              || (ownRegion && isCall && !effects.mayLoop(instruction)));
    }

    private static boolean isInvariant(Instruction instruction, BitSet inside) {
      for (IrValue operand : instruction.operands()) {
        if (operand instanceof Register register && inside.get(register.id())) {
          return false;
        }
      }
      return true;
    }

    private boolean isHoisted(Instruction instruction) {
      List<Register> results = instruction.results();
      return !results.isEmpty() && hoisted.get(results.getFirst().id());
    }
  }
}
