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
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds constants optimistically: a branch is dead and a loop parameter is unchanging until shown
 * otherwise. That reaches what folding in program order cannot, such as a flag that only a dead
 * branch of a loop would set.
 */
public final class PropagateConstants implements Pass.OfFunction {
  @Override
  public Function run(Function function, PassContext context) {
    Structure structure = context.get(Structure.ANALYSIS, function);
    Solver solver = new Solver(function, structure);
    Map<Register, IrValue> fixed = new HashMap<>();
    solver.solve();
    for (Instruction.Loop loop : structure.loops()) {
      for (Register parameter : loop.parameters()) {
        List<IrValue> incoming = structure.incoming(loop, parameter);
        IrValue initial = incoming.getFirst();
        incoming.removeIf(value -> value.equals(initial) || value.equals(parameter));
        if (solver.known[parameter.id()] instanceof Constant constant) {
          fixed.put(parameter, constant);
        } else if (incoming.isEmpty()) {
          fixed.put(parameter, initial);
        }
      }
    }
    // With the parameters settled, the builder's folding finds the rest.
    return new Rewriter(function, context.newBuilder()) {
      @Override
      protected boolean keeps(Register merged) {
        return !fixed.containsKey(merged);
      }

      @Override
      protected IrValue map(IrValue value) {
        IrValue replacement = value instanceof Register register ? fixed.get(register) : null;
        return replacement != null ? map(replacement) : super.map(value);
      }
    }.rewrite();
  }

  private static final class Solver {
    private final Function function;
    private final Structure structure;

    /** For each register: null until reached, then a constant, then itself if it is not one. */
    final IrValue[] known;

    private final BitSet exitedTo = new BitSet();
    private boolean loopChanged;

    Solver(Function function, Structure structure) {
      this.function = function;
      this.structure = structure;
      known = new IrValue[function.idCount()];
    }

    void solve() {
      function.parameters().forEach(parameter -> meet(parameter.register(), parameter.register()));
      loopChanged = !structure.loops().isEmpty();
      while (loopChanged) {
        loopChanged = false;
        walk(function.body());
      }
    }

    private void walk(Region region) {
      for (Instruction instruction : region.instructions()) {
        if (instruction instanceof Instruction.Construct construct) {
          enter(construct);
          if (!exitedTo.get(construct.label().id()) && !(construct instanceof Instruction.Where)) {
            return;
          }
        } else if (instruction instanceof Instruction.Compute compute) {
          meet(compute.result(), evaluate(compute));
        } else {
          instruction.results().forEach(result -> meet(result, result));
        }
      }
      if (region.end() instanceof Terminator.Jump jump) {
        Instruction.Construct target = structure.construct(jump.target());
        if (jump instanceof Terminator.Repeat && target instanceof Instruction.Loop loop) {
          loopChanged |= meet(loop.parameters(), jump.values());
        } else if (target != null) {
          exitedTo.set(target.label().id());
          meet(target.results(), jump.values());
        }
      }
    }

    private void enter(Instruction.Construct construct) {
      if (construct instanceof Instruction.Loop loop) {
        meet(loop.parameters(), loop.operands());
      }
      if (construct instanceof Instruction.If branch
          && of(branch.condition()) instanceof Constant condition) {
        walk(condition.bits() != 0 ? branch.then() : branch.otherwise());
      } else {
        construct.regions().forEach(this::walk);
      }
    }

    private IrValue evaluate(Instruction.Compute compute) {
      Primitive primitive = compute.primitive();
      List<IrValue> operands = compute.operands();
      if (primitive == Primitive.SELECT && of(operands.getFirst()) instanceof Constant condition) {
        return of(operands.get(condition.bits() != 0 ? 1 : 2));
      }
      if (primitive.isDerivativeMarker()
          || !(compute.result().type() instanceof Type.Scalar type)) {
        return compute.result();
      }
      int[] bits = new int[3];
      for (int i = 0; i < operands.size(); i++) {
        if (!(of(operands.get(i)) instanceof Constant constant)) {
          return compute.result();
        }
        bits[i] = constant.bits();
      }
      return new Constant(type, primitive.evaluate(bits[0], bits[1], bits[2]));
    }

    private IrValue of(IrValue value) {
      return value instanceof Register register ? known[register.id()] : value;
    }

    private boolean meet(List<Register> registers, List<IrValue> values) {
      boolean changed = false;
      for (int i = 0; i < registers.size(); i++) {
        changed |= meet(registers.get(i), of(values.get(i)));
      }
      return changed;
    }

    private boolean meet(Register register, IrValue value) {
      IrValue before = known[register.id()];
      boolean constant = value instanceof Constant && (before == null || before.equals(value));
      known[register.id()] = constant ? value : register;
      return !known[register.id()].equals(before);
    }
  }
}
