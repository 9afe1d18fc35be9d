package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.lowering.group.ShadeOp.Trait;
import java.util.List;

/**
 * What is left of a group once its parameters are folded in.
 *
 * @param activeLayers how many layers may run
 * @param depth the longest chain of connections among those, in layers
 * @param ops their ops that have a {@link Trait} and did not fold, in order
 */
public record Survey(int activeLayers, int depth, List<Remaining> ops) {
  /** An op of a layer. {@code fixedName} tells whether the file that it reads is known. */
  public record Remaining(int layer, Op op, boolean fixedName) {
    public boolean has(Trait trait) {
      return ShadeOp.traitsOf(op).contains(trait);
    }
  }

  public Survey {
    ops = List.copyOf(ops);
  }

  public int count(Trait trait) {
    return (int) ops.stream().filter(op -> op.has(trait)).count();
  }
}
