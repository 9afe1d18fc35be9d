package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.util.List;

/**
 * What a kernel computes, apart from where: a dataflow graph between numbered <i>ports</i>, which
 * each use of the kernel binds to slots. All reads see the columns as they were before any write.
 * Float constants are ports too, so that layers which differ only in their parameters share a
 * shape.
 */
public record Shape(List<Node> nodes, List<Write> writes, int ports) {
  /** A wide value. Operands are the indices of earlier nodes. */
  public sealed interface Node {
    Type.Scalar type();
  }

  public record Read(Type.Scalar type, int port) implements Node {}

  /** A scalar in every lane. */
  public record Uniform(Type.Scalar type, int port) implements Node {}

  /** An int or bool constant, which the JIT can make more of than of a port. */
  public record Literal(Type.Scalar type, int bits) implements Node {}

  /** Operands past the primitive's arity repeat the first. */
  public record Apply(Type.Scalar type, Primitive primitive, int a, int b, int c) implements Node {}

  public record Write(int port, int node) {}

  /** Vectors have no integer division, so a kernel that divides stays on the plain loops. */
  public static boolean isFusible(Primitive primitive) {
    return primitive != Primitive.DIV && primitive != Primitive.REM;
  }

  boolean isFusible() {
    return nodes.stream()
        .allMatch(node -> !(node instanceof Apply apply) || isFusible(apply.primitive));
  }

  /** Equal for equal shapes, and quicker to hash than the records on a cold JVM. */
  @SuppressWarnings("EnumOrdinal") // The key never leaves the process.
  String key() {
    StringBuilder key = new StringBuilder();
    for (Node node : nodes) {
      key.append(node.type().ordinal());
      if (node instanceof Apply apply) {
        key.append('a').append((char) apply.primitive.ordinal());
        key.append((char) apply.a).append((char) apply.b).append((char) apply.c);
      } else if (node instanceof Read read) {
        key.append('r').append((char) read.port);
      } else if (node instanceof Uniform uniform) {
        key.append('u').append((char) uniform.port);
      } else {
        key.append('l').append(((Literal) node).bits).append(';');
      }
    }
    for (Write write : writes) {
      key.append('w').append((char) write.port).append((char) write.node);
    }
    return key.toString();
  }
}
