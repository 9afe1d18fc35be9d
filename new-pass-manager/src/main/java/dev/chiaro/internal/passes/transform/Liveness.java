package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.RootUses;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What in a function can reach its results or its effects. All is dead until shown live, so dead
 * cycles through loop parameters and private memory are found too.
 */
final class Liveness {
  /** An instruction with no result that could stand for it, and the label whose region holds it. */
  private record Placed(Instruction instruction, Label owner) {}

  private final Function function;
  private final Structure structure;
  private final BitSet live = new BitSet();
  private final Set<Instruction> instructions = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Register> registers = new ArrayDeque<>();
  private final Deque<Label> labels = new ArrayDeque<>();

  /** The stores to each private root that nothing live has read yet. */
  private final Map<Root, List<Placed>> unread = new HashMap<>();

  private final Deque<Placed> needed = new ArrayDeque<>();

  Liveness(Function function, PassContext context) {
    this.function = function;
    this.structure = context.get(Structure.ANALYSIS, function);
    seed(
        function.body(),
        function.label(),
        context.get(Effects.ANALYSIS),
        context.get(RootUses.ANALYSIS));
    mark(function.label());
    for (Structure.Edge exit : structure.jumpsTo(function.label())) {
      exit.jump().values().forEach(this::mark);
    }
    while (!registers.isEmpty() || !labels.isEmpty() || !needed.isEmpty()) {
      if (!registers.isEmpty()) {
        follow(registers.pop());
      } else if (!labels.isEmpty()) {
        follow(labels.pop());
      } else {
        follow(needed.pop());
      }
    }
  }

  boolean isLive(Register register) {
    return live.get(register.id());
  }

  boolean isLive(Instruction instruction) {
    if (instruction instanceof Instruction.Single single) {
      return isLive(single.result());
    }
    return instruction instanceof Instruction.Construct construct
        ? live.get(construct.label().id())
        : instructions.contains(instruction);
  }

  boolean findsNothingDead() {
    return isAllLive(function.body());
  }

  private boolean isAllLive(Region region) {
    for (Instruction instruction : region.instructions()) {
      if (!isLive(instruction)) {
        return false;
      }
      if (instruction instanceof Instruction.Construct construct) {
        if (isAnyDead(construct.results())
            || (construct instanceof Instruction.Loop loop && isAnyDead(loop.parameters()))) {
          return false;
        }
        for (Region inner : construct.regions()) {
          if (!isAllLive(inner)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private boolean isAnyDead(List<Register> merged) {
    for (Register register : merged) {
      if (!isLive(register)) {
        return true;
      }
    }
    return false;
  }

  private void seed(Region region, Label owner, Effects effects, RootUses uses) {
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Construct construct) {
        construct.regions().forEach(inner -> seed(inner, construct.label(), effects, uses));
      } else if (instruction instanceof Instruction.Write write
          && Address.of(write.pointer()).base() instanceof Root root
          && !uses.outlives(root, function)) {
        unread.computeIfAbsent(root, _ -> new ArrayList<>()).add(new Placed(write, owner));
      } else if (effects.of(instruction) == Effects.Level.WRITES) {
        needed.push(new Placed(instruction, owner));
      }
    }
  }

  private void mark(IrValue value) {
    if (value instanceof Register register && !live.get(register.id())) {
      live.set(register.id());
      registers.push(register);
    }
  }

  private void mark(Label label) {
    if (!live.get(label.id())) {
      live.set(label.id());
      labels.push(label);
    }
  }

  private void follow(Register register) {
    Instruction definition = structure.definition(register);
    if (definition instanceof Instruction.Construct construct) {
      mark(construct.label());
      structure.incoming(construct, register).forEach(this::mark);
    } else if (definition instanceof Instruction.Compute compute) {
      mark(structure.owner(register));
      for (int i = 0; i < compute.operands().size(); i++) {
        mark(compute.operands().get(i));
      }
    } else if (definition != null) {
      follow(new Placed(definition, structure.owner(register)));
    }
  }

  private void follow(Placed placed) {
    Instruction instruction = placed.instruction;
    if (!instructions.add(instruction)) {
      return;
    }
    mark(placed.owner);
    boolean reads =
        !(instruction instanceof Instruction.Write || instruction instanceof Instruction.Gep);
    for (IrValue operand : instruction.operands()) {
      mark(operand);
      if (reads
          && operand.type() instanceof Type.Pointer
          && Address.of(operand).base() instanceof Root root) {
        List<Placed> stores = unread.remove(root);
        if (stores != null) {
          needed.addAll(stores);
        }
      }
    }
  }

  /** A live construct needs its parent, its guard, and every construct that can jump to it. */
  private void follow(Label label) {
    Instruction.Construct construct = structure.construct(label);
    if (construct != null) {
      mark(structure.parent(construct));
      if (!(construct instanceof Instruction.Loop)) {
        construct.operands().forEach(this::mark);
      }
    }
    structure.jumpsTo(label).forEach(edge -> mark(edge.from()));
    for (Region region : construct != null ? construct.regions() : List.of(function.body())) {
      if (region.end() instanceof Terminator.Unreachable) {
        mark(((Instruction.Construct) region.instructions().getLast()).label());
      }
    }
  }
}
