package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.Analysis;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reuses the results of an earlier instruction with the same operands, wherever they are still in
 * scope, and replaces a condition by its value where a branch has settled it.
 */
public final class NumberValues implements Pass.OfFunction {
  @Override
  public Set<Analysis.OfModule<?>> preserves() {
    return Set.of(Effects.ANALYSIS);
  }

  @Override
  public Function run(Function function, PassContext context) {
    return new Numbering(function, context).rewrite();
  }

  /** What an instruction does (a primitive, type, callee or external), and to what. */
  private record Expression(Object operation, List<IrValue> operands) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Expression that
          && operation.equals(that.operation)
          && operands.equals(that.operands);
    }

    @Override
    public int hashCode() {
      int hash = operation.hashCode();
      for (int i = 0; i < operands.size(); i++) {
        hash = hash * 0x9e3779b1 + operands.get(i).hashCode();
      }
      return hash;
    }
  }

  private static final class Numbering extends Rewriter {
    private final Effects effects;
    private final Structure structure;
    private final ScopedMap<Expression, List<IrValue>> available = new ScopedMap<>();
    private final ScopedMap<IrValue, Constant> settled = new ScopedMap<>();

    Numbering(Function function, PassContext context) {
      super(function, context.newBuilder());
      effects = context.get(Effects.ANALYSIS);
      structure = context.get(Structure.ANALYSIS, function);
    }

    @Override
    protected void instruction(Instruction instruction) {
      Expression expression = expression(instruction);
      List<IrValue> earlier = expression == null ? null : available.get(expression);
      if (earlier != null) {
        bind(instruction.results(), earlier);
        return;
      }
      super.instruction(instruction);
      if (expression != null) {
        List<IrValue> results = new ArrayList<>(1);
        // Not through `settled`, whose facts may end before this entry does.
        instruction.results().forEach(result -> results.add(super.map(result)));
        available.put(expression, results);
      } else if (instruction instanceof Instruction.If branch) {
        afterGuard(branch);
      }
    }

    /** After an `if` that only the end of one branch leads out of, its condition is known. */
    @SuppressWarnings("ReferenceEquality")
    private void afterGuard(Instruction.If branch) {
      List<Structure.Edge> exits = structure.jumpsTo(branch.label());
      if (exits.size() == 1) {
        Terminator only = exits.getFirst().jump();
        if (only == branch.then().end() || only == branch.otherwise().end()) {
          settle(map(branch.condition()), only == branch.then().end());
        }
      }
    }

    private @Nullable Expression expression(Instruction instruction) {
      if (instruction instanceof Instruction.Compute compute) {
        List<IrValue> operands = map(compute.operands());
        boolean swap =
            compute.primitive().isCommutative()
                && operands.get(0).hashCode() > operands.get(1).hashCode();
        Object operation =
            compute.primitive() == Primitive.SPLAT ? compute.result().type() : compute.primitive();
        return new Expression(
            operation, swap ? List.of(operands.get(1), operands.get(0)) : operands);
      }
      if (instruction instanceof Instruction.Construct || !effects.of(instruction).isTimeless()) {
        return null;
      }
      Object operation = instruction.getClass();
      if (instruction instanceof Instruction.Call call) {
        operation = call.callee();
      } else if (instruction instanceof Instruction.Invoke invoke) {
        operation = invoke.extern();
      }
      return new Expression(operation, map(instruction.operands()));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    protected void enter(Instruction.Construct construct, Label label, Region region) {
      int expressions = available.mark();
      int facts = settled.mark();
      if (construct instanceof Instruction.If branch) {
        settle(map(branch.condition()), region == branch.then());
      }
      super.enter(construct, label, region);
      available.removeSince(expressions);
      settled.removeSince(facts);
    }

    private void settle(IrValue condition, boolean value) {
      if (condition instanceof Register register && settled.get(condition) == null) {
        settled.put(condition, Constant.of(value));
        if (register.definition() instanceof Instruction.Compute compute) {
          Primitive primitive = compute.primitive();
          if (primitive == Primitive.NOT || primitive == (value ? Primitive.BAND : Primitive.BOR)) {
            compute
                .operands()
                .forEach(operand -> settle(operand, value != (primitive == Primitive.NOT)));
          }
        }
      }
    }

    @Override
    protected IrValue map(IrValue value) {
      IrValue copy = super.map(value);
      Constant known = copy.type() == Type.Scalar.BOOL ? settled.get(copy) : null;
      return known != null ? known : copy;
    }
  }
}
