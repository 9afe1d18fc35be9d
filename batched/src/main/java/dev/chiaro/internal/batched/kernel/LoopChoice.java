package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the pass over columns for each primitive of a shape. A pass costs about the same whatever
 * it computes, so the commonest chains of two or three primitives have a loop of their own.
 */
final class LoopChoice {
  /** Makes the pass, given the places of its result and its operands. */
  @FunctionalInterface
  interface Maker {
    ColumnOp at(int d, int a, int b, int c);
  }

  /** A pass whose operands are these nodes. */
  record Pass(Maker maker, int a, int b, int c) {}

  private final List<Shape.Node> nodes;
  private final int[] uses;
  private final @Nullable Pass[] passes;

  private LoopChoice(Shape shape) {
    nodes = shape.nodes();
    uses = new int[nodes.size()];
    passes = new Pass[nodes.size()];
    for (Shape.Write write : shape.writes()) {
      uses[write.node()]++;
    }
    for (Shape.Node node : nodes) {
      if (node instanceof Shape.Apply apply) {
        uses[apply.a()]++;
        uses[apply.b()] += apply.primitive().arity() > 1 ? 1 : 0;
        uses[apply.c()] += apply.primitive().arity() > 2 ? 1 : 0;
      }
    }
  }

  /** Each node's pass, or null if it is a leaf or a later pass takes it in. */
  static @Nullable Pass[] of(Shape shape) {
    LoopChoice chooser = new LoopChoice(shape);
    for (int i = chooser.nodes.size() - 1; i >= 0; i--) {
      if (chooser.nodes.get(i) instanceof Shape.Apply apply && chooser.uses[i] > 0) {
        chooser.passes[i] = chooser.choose(apply);
      }
    }
    return chooser.passes;
  }

  private Pass choose(Shape.Apply node) {
    Primitive primitive = node.primitive();
    if (primitive == Primitive.FADD || primitive == Primitive.FMUL) {
      FloatLoop loop =
          primitive == Primitive.FADD ? FloatLoop.MULTIPLY_ADD : FloatLoop.MULTIPLY_TWICE;
      boolean first = only(node.a(), Primitive.FMUL) != null;
      Shape.Apply product = only(first ? node.a() : node.b(), Primitive.FMUL);
      if (product != null) {
        uses[first ? node.a() : node.b()] = 0;
        return new Pass(
            (d, a, b, c) -> new ColumnOp.Floats(loop, d, a, b, c),
            product.a(),
            product.b(),
            first ? node.b() : node.a());
      }
    } else if (primitive == Primitive.SUB) {
      Shape.Apply xor = only(node.a(), Primitive.XOR);
      Shape.Apply turn = only(node.b(), Primitive.ROTL);
      if (xor != null && turn != null && (xor.a() == turn.a() || xor.b() == turn.a())) {
        uses[node.a()] = 0;
        uses[node.b()] = 0;
        return new Pass(
            (d, a, b, c) -> new ColumnOp.Ints(IntLoop.STIR, d, a, b, c),
            xor.a() == turn.a() ? xor.b() : xor.a(),
            turn.a(),
            turn.b());
      }
    }
    return new Pass((d, a, b, c) -> ColumnOp.of(node, d, a, b, c), node.a(), node.b(), node.c());
  }

  /** The node, if it is that primitive and has a single use. */
  private Shape.@Nullable Apply only(int node, Primitive primitive) {
    return uses[node] == 1
            && nodes.get(node) instanceof Shape.Apply apply
            && apply.primitive() == primitive
        ? apply
        : null;
  }
}
