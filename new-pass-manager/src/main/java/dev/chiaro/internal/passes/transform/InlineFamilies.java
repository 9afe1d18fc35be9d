package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.passes.analysis.Families;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Inlines each of the {@link Families}, so that its constants fold and its members share what they
 * have in common. No level has this pass, because machine code for one point does better by giving
 * each member a lane. Every other back end runs it.
 */
public final class InlineFamilies implements Pass.OfModule {
  @Override
  public void run(PassContext context) {
    IrModule module = context.module();
    boolean changed = false;
    for (Function function : module.functions()) {
      Set<Instruction> members = Collections.newSetFromMap(new IdentityHashMap<>());
      collect(function.body(), module, members);
      if (!members.isEmpty()) {
        Function numbered =
            new NumberValues()
                .run(InlineFunctions.inlineInto(function, members::contains, context), context);
        module.put(new RemoveDeadCode().run(numbered, context));
        changed = true;
      }
    }
    if (changed) {
      module.removeUnreached();
    }
  }

  private static void collect(Region region, IrModule module, Set<Instruction> members) {
    List<Instruction> instructions = region.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      if (instructions.get(i) instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          collect(inner, module, members);
        }
      } else if (instructions.get(i) instanceof Instruction.Call call && !members.contains(call)) {
        members.addAll(Families.at(instructions, i, module));
      }
    }
  }
}
