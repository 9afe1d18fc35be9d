package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Which values of a function differ between the points of a batch, given which parameters do.
 *
 * <p>A label is <i>divergent</i> if lanes can arrive at it at different times: it is that of an
 * {@code if} on a varying condition, or a jump to it leaves a divergent construct. What is merged
 * there varies. A loop's exit and repeat count apart, so its counter stays uniform although lanes
 * leave at different turns.
 */
public final class Uniformity {
  private static final int NONE = -1;

  private final Structure structure;
  private final Effects effects;
  private final BitSet varying = new BitSet();
  private final BitSet divergentExit = new BitSet();
  private final BitSet divergentRepeat = new BitSet();
  private final Set<IrValue> varyingLocals = new HashSet<>();
  private final Set<Terminator> lastOut = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean changed;

  /** {@code uniformParameters} holds positions. */
  public Uniformity(Function function, BitSet uniformParameters, PassContext context) {
    structure = context.get(Structure.ANALYSIS, function);
    effects = context.get(Effects.ANALYSIS);
    for (int i = 0; i < function.parameters().size(); i++) {
      varying.set(function.parameters().get(i).register().id(), !uniformParameters.get(i));
    }
    do {
      changed = false;
      lastOut.clear();
      walk(function.body(), divergentExit.get(function.label().id()) ? 0 : NONE);
    } while (changed);
  }

  /** For a pointer, whether the address varies. */
  public boolean isVarying(IrValue value) {
    return value instanceof Register register && varying.get(register.id());
  }

  /** Whether each lane has its own copy of the root. */
  public boolean hasLanes(Root root) {
    return switch (root.space()) {
      case CONSTANT, UNIFORM -> false;
      case INPUT, OUTPUT, GROUP -> true;
      case LOCAL -> varyingLocals.contains(root);
    };
  }

  /** Whether lanes can come to the target of this jump at different times. */
  public boolean isDivergent(Terminator.Jump jump) {
    return (jump instanceof Terminator.Exit ? divergentExit : divergentRepeat)
        .get(jump.target().id());
  }

  /** Whether the jump's lanes must wait for others, instead of taking the whole batch along. */
  boolean waits(Terminator.Jump jump) {
    return isDivergent(jump) && !lastOut.contains(jump);
  }

  public boolean isExitDivergent(Label label) {
    return divergentExit.get(label.id());
  }

  public boolean isRepeatDivergent(Label label) {
    return divergentRepeat.get(label.id());
  }

  /** Whether an instruction that is no construct must run for each lane. */
  public boolean isPerLane(Instruction instruction) {
    if (instruction instanceof Instruction.Invoke call && call.extern().isVote()) {
      return false;
    }
    for (IrValue operand : instruction.operands()) {
      if (isVarying(operand)) {
        return true;
      }
    }
    if (instruction instanceof Instruction.Access access) {
      return hasLanes((Root) Address.of(access.pointer()).base());
    }
    return effects.of(instruction) != Effects.Level.PURE;
  }

  /** {@code waiting} is the rank of the innermost divergent label that encloses the region. */
  private void walk(Region region, int waiting) {
    for (Instruction instruction : region.instructions()) {
      if (instruction instanceof Instruction.Construct construct) {
        enter(construct, waiting);
      } else if (instruction instanceof Instruction.Store store) {
        Address address = Address.of(store.pointer());
        if (address.space() == Space.LOCAL && (waiting != NONE || isPerLane(store))) {
          changed |= varyingLocals.add(address.base());
        }
      } else if (isPerLane(instruction)) {
        instruction.results().forEach(result -> varying.set(result.id()));
      }
    }
    if (region.end() instanceof Terminator.Jump jump) {
      arrive(jump, waiting);
    }
  }

  private void enter(Instruction.Construct construct, int waiting) {
    Label label = construct.label();
    if (construct instanceof Instruction.If branch && isVarying(branch.condition())) {
      divergentExit.set(label.id());
    } else if (construct instanceof Instruction.Loop loop) {
      merge(loop.parameters(), loop.operands(), false);
    }
    int inner =
        isRepeatDivergent(label) ? rank(label) + 1 : isExitDivergent(label) ? rank(label) : waiting;
    for (Region region : construct.regions()) {
      walk(region, inner);
    }
  }

  private void arrive(Terminator.Jump jump, int waiting) {
    boolean repeats = jump instanceof Terminator.Repeat;
    if (waiting > rank(jump.target()) + (repeats ? 1 : 0) && !isDivergent(jump)) {
      (repeats ? divergentRepeat : divergentExit).set(jump.target().id());
      changed = true;
    }
    Instruction.Construct target = structure.construct(jump.target());
    // If lanes wait nowhere else inside a loop, then those that leave it are the last.
    if (!repeats && target instanceof Instruction.Loop && waiting == rank(jump.target())) {
      lastOut.add(jump);
    }
    if (repeats && target instanceof Instruction.Loop loop) {
      changed |= merge(loop.parameters(), jump.values(), isDivergent(jump));
    } else if (target != null) {
      merge(target.results(), jump.values(), isDivergent(jump));
    }
  }

  private boolean merge(List<Register> merged, List<IrValue> values, boolean divergent) {
    boolean grew = false;
    for (int i = 0; i < merged.size(); i++) {
      if ((divergent || isVarying(values.get(i))) && !isVarying(merged.get(i))) {
        varying.set(merged.get(i).id());
        grew = true;
      }
    }
    return grew;
  }

  /** Orders labels from the outside in. A loop's repeat ranks one above its exit. */
  private int rank(Label label) {
    return 2 * structure.depth(label);
  }
}
