package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the branches and loops that are left only because a probe's call is in them. Without this
 * a profile would show work that the optimiser otherwise drops.
 */
final class IdleCode {
  private final Structure structure;
  private final Effects effects;
  private boolean found;

  private IdleCode(Function function, PassContext context) {
    structure = context.get(Structure.ANALYSIS, function);
    effects = context.get(Effects.ANALYSIS);
  }

  static void remove(IrModule module) {
    for (boolean again = true; again; ) {
      again = false;
      PassContext context = new PassContext(module, null);
      for (Function function : module.functions()) {
        IdleCode idle = new IdleCode(function, context);
        module.put(function.withBody(function.kind(), idle.without(function.body())));
        again |= idle.found;
      }
      Pipeline.parse("dead-layers").run(module, null);
    }
  }

  private Region without(Region region) {
    List<Instruction> kept = new ArrayList<>();
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Construct construct && isIdle(construct)) {
        found = true;
      } else {
        kept.add(
            switch (instruction) {
              case Instruction.If it ->
                  new Instruction.If(
                      it.results(),
                      it.label(),
                      it.condition(),
                      without(it.then()),
                      without(it.otherwise()));
              case Instruction.Block it ->
                  new Instruction.Block(it.results(), it.label(), without(it.body()));
              case Instruction.Loop it ->
                  new Instruction.Loop(
                      it.results(), it.label(), it.parameters(), it.operands(), without(it.body()));
              default -> instruction;
            });
      }
    }
    return new Region(kept, region.end());
  }

  private boolean isIdle(Instruction.Construct construct) {
    boolean ends =
        structure.jumpsTo(construct.label()).stream()
            .anyMatch(edge -> edge.jump() instanceof Terminator.Exit);
    if (!ends || !construct.results().isEmpty() || structure.isEscaped(construct)) {
      return false;
    }
    boolean[] writes = {false};
    for (Region region : construct.regions()) {
      region.forEachInstruction(
          inner ->
              writes[0] |= !Instrument.isProbe(inner) && effects.of(inner) == Effects.Level.WRITES);
    }
    return !writes[0];
  }
}
