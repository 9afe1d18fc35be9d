package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.passes.analysis.RootUses;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Turns each root that is private to a function and only accessed at constant places into values.
 */
public final class PromoteMemory implements Pass.OfFunction {
  @Override
  public Function run(Function function, PassContext context) {
    RootUses uses = context.get(RootUses.ANALYSIS);
    Set<IrValue> pinned = new HashSet<>();
    Map<Address, Integer> accesses = new HashMap<>();
    for (Instruction instruction : function.notable()) {
      if (instruction instanceof Instruction.Access access) {
        Address address = Address.of(access.pointer());
        if (address.exact()
            && access.element() instanceof Type.Scalar
            && !(access instanceof Instruction.Gather)
            && address.base() instanceof Root root
            && uses.isPrivate(root, function)) {
          accesses.merge(address, 1, Integer::sum);
        } else {
          pinned.add(address.base());
        }
      } else if (instruction instanceof Instruction.Call call) {
        call.operands().forEach(operand -> pinned.add(Address.of(operand).base()));
      } else if (instruction instanceof Instruction.Where where) {
        // A skipped `where` gives no results, so it cannot carry a value out.
        written(where).forEach(address -> pinned.add(address.base()));
      }
    }
    accesses.keySet().removeIf(address -> pinned.contains(address.base()));
    return accesses.isEmpty() ? function : new Promotion(function, context, accesses).rewrite();
  }

  private static Set<Address> written(Instruction.Enclosure construct) {
    Set<Address> written = new LinkedHashSet<>();
    for (Instruction.Store store : construct.body().all(Instruction.Store.class)) {
      written.add(Address.of(store.pointer()));
    }
    return written;
  }

  private static final class Promotion extends Rewriter {
    /** How many accesses of each promoted cell are still to be copied. */
    private final Map<Address, Integer> remaining;

    private final Map<Address, Variable> variables = new HashMap<>();
    private int loopDepth;

    Promotion(Function function, PassContext context, Map<Address, Integer> accesses) {
      super(function, context.newBuilder());
      remaining = accesses;
    }

    @Override
    protected void instruction(Instruction instruction) {
      if (instruction instanceof Instruction.Access access) {
        Address address = Address.of(access.pointer());
        if (remaining.containsKey(address)) {
          promote(access, address);
          return;
        }
      }
      int step = instruction instanceof Instruction.Loop ? 1 : 0;
      loopDepth += step;
      super.instruction(instruction);
      loopDepth -= step;
    }

    private void promote(Instruction.Access access, Address address) {
      Variable variable = variable(address);
      if (access instanceof Instruction.Write write) {
        out.set(variable, map(write.value()));
      } else {
        bind(access.results().getFirst(), out.get(variable));
      }
      if (remaining.merge(address, -1, Integer::sum) == 0 && loopDepth == 0) {
        out.release(variable);
      }
    }

    @Override
    protected Collection<Variable> carried(Instruction.Loop loop) {
      return written(loop).stream().filter(remaining::containsKey).map(this::variable).toList();
    }

    private Variable variable(Address address) {
      return variables.computeIfAbsent(
          address,
          _ -> out.declare((Type.Scalar) ((Root) address.base()).layout().cell(address.cell())));
    }
  }
}
