package dev.chiaro.internal.batched.kernel;

import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.BitSet;
import java.util.List;

/**
 * Generates a shape's Vector API class: one loop whose body is straight-line code.
 *
 * <p>C2 makes vector instructions of it only if species and operators are constants, and if no
 * vector is passed to a method that is not inlined. Bools are masks in the loop, and int lanes in
 * columns.
 */
final class VectorCode {
  static final String NAME = "Kernel";

  private static final ClassDesc VECTOR = api("Vector");
  private static final ClassDesc FLOATS = api("FloatVector");
  private static final ClassDesc INTS = api("IntVector");
  private static final ClassDesc MASK = api("VectorMask");
  private static final ClassDesc SPECIES = api("VectorSpecies");
  private static final ClassDesc OPERATORS = api("VectorOperators");
  private static final ClassDesc BINARY = api("VectorOperators$Binary");
  private static final ClassDesc COMPARISON = api("VectorOperators$Comparison");

  /** From here up every float is whole. */
  private static final float WHOLE = 0x1p23f;

  // The parameters of FusedKernel.run; the loop counts in FROM.
  private static final int FLOAT_COLUMNS = 1;
  private static final int INT_COLUMNS = 2;
  private static final int SCALARS = 3;
  private static final int PORTS = 4;
  private static final int FROM = 5;
  private static final int TO = 6;
  private static final int STEP = 7;

  private final CodeBuilder code;
  private final Shape shape;
  private final int bits;
  private final int[] columns;

  /** Each node's JVM local, or 0 before it is computed. */
  private final int[] locals;

  /** The bool nodes whose masks are of the float species. */
  private final BitSet floatMasks = new BitSet();

  private VectorCode(CodeBuilder code, Shape shape, int bits) {
    this.code = code;
    this.shape = shape;
    this.bits = bits;
    columns = new int[shape.ports()];
    locals = new int[shape.nodes().size()];
  }

  static byte[] generate(Shape shape, int bits) {
    ClassDesc parent = ClassDesc.of(FusedKernel.class.getName());
    ClassDesc ints = CD_int.arrayType();
    MethodTypeDesc run =
        MethodTypeDesc.of(
            CD_void, CD_float.arrayType(2), ints.arrayType(), ints, ints, CD_int, CD_int, CD_int);
    return ClassFile.of()
        .build(
            ClassDesc.of(NAME),
            type ->
                type.withSuperclass(parent)
                    .withMethodBody(
                        ConstantDescs.INIT_NAME,
                        ConstantDescs.MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0)
                                .invokespecial(
                                    parent, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                                .return_())
                    .withMethodBody(
                        "run",
                        run,
                        ClassFile.ACC_PUBLIC,
                        code -> new VectorCode(code, shape, bits).method()));
  }

  private void method() {
    List<Shape.Node> nodes = shape.nodes();
    java.lang.classfile.Label done = code.newLabel();
    // Priming makes thousands of calls with no lanes, which must not build the uniform vectors.
    code.iload(FROM).iload(TO).if_icmpge(done);
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof Shape.Read read) {
        fetchColumn(read.type(), read.port());
      } else if (nodes.get(i) instanceof Shape.Uniform) {
        compute(i);
      }
    }
    shape.writes().forEach(write -> fetchColumn(nodes.get(write.node()).type(), write.port()));
    java.lang.classfile.Label turn = code.newBoundLabel();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof Shape.Apply) {
        compute(i);
      }
      // Writing at once frees a register, which is scarcer than a store.
      for (Shape.Write write : shape.writes()) {
        if (write.node() == i) {
          write(write);
        }
      }
    }
    // With a constant step C2 would copy the body three times over, and gain nothing.
    code.iload(FROM).iload(STEP).iadd().istore(FROM);
    code.iload(FROM).iload(TO).if_icmplt(turn).labelBinding(done).return_();
  }

  private void fetchColumn(Type.Scalar type, int port) {
    if (columns[port] == 0) {
      columns[port] = code.allocateLocal(TypeKind.REFERENCE);
      code.aload(type == Type.Scalar.FLOAT ? FLOAT_COLUMNS : INT_COLUMNS);
      code.aload(PORTS).loadConstant(port).iaload().aaload();
      // Checking for null here spares C2 from copying the loop's body to hoist the check.
      code.dup().arraylength().pop().astore(columns[port]);
    }
  }

  private void write(Shape.Write write) {
    for (int i = 0; i < locals.length; i++) {
      if (shape.nodes().get(i) instanceof Shape.Read read && read.port() == write.port()) {
        compute(i);
      }
    }
    Type.Scalar type = type(write.node());
    if (type == Type.Scalar.BOOL) {
      pushMask(write.node(), false);
      code.invokevirtual(MASK, "toVector", MethodTypeDesc.of(VECTOR)).checkcast(INTS);
    } else {
      push(write.node());
    }
    code.aload(columns[write.port()]).iload(FROM);
    code.invokevirtual(
        vector(type), "intoArray", MethodTypeDesc.of(CD_void, element(type).arrayType(), CD_int));
  }

  private void compute(int index) {
    if (locals[index] != 0) {
      return;
    }
    Shape.Node node = shape.nodes().get(index);
    Type.Scalar type = node.type();
    if (node instanceof Shape.Apply apply) {
      apply(index, apply);
    } else {
      species(type == Type.Scalar.FLOAT);
      if (node instanceof Shape.Read read) {
        code.aload(columns[read.port()]).iload(FROM);
        code.invokestatic(
            vector(type),
            "fromArray",
            MethodTypeDesc.of(vector(type), SPECIES, element(type).arrayType(), CD_int));
      } else {
        scalar(node);
        code.invokestatic(
            vector(type), "broadcast", MethodTypeDesc.of(vector(type), SPECIES, element(type)));
      }
      if (type == Type.Scalar.BOOL) {
        code.getstatic(OPERATORS, "LT", COMPARISON).iconst_0();
        code.invokevirtual(INTS, "compare", MethodTypeDesc.of(MASK, COMPARISON, CD_int));
      }
    }
    locals[index] = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(locals[index]);
  }

  private void scalar(Shape.Node node) {
    if (node instanceof Shape.Uniform uniform) {
      code.aload(SCALARS).aload(PORTS).loadConstant(uniform.port()).iaload().iaload();
    } else {
      code.loadConstant(((Shape.Literal) node).bits());
    }
    if (node.type() == Type.Scalar.FLOAT) {
      code.invokestatic(
          ConstantDescs.CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
    } else if (node.type() == Type.Scalar.BOOL) {
      code.ineg();
    }
  }

  private void apply(int index, Shape.Apply node) {
    switch (node.primitive()) {
      case FADD, ADD -> binary(node, "ADD", "Associative");
      case FSUB, SUB -> binary(node, "SUB", "Binary");
      case FMUL, MUL -> binary(node, "MUL", "Associative");
      case FDIV -> binary(node, "DIV", "Binary");
      case AND, OR, XOR, MIN, MAX -> binary(node, node.primitive().name(), "Associative");
      case SHL -> shift(node, "LSHL");
      case ASHR, LSHR -> shift(node, node.primitive().name());
      case ROTL -> shift(node, "ROL");
      case FNEG -> unary(node, "NEG");
      case FABS -> unary(node, "ABS");
      case SQRT -> unary(node, "SQRT");
      case FMA -> {
        push(node.a());
        push(node.b());
        push(node.c());
        code.invokevirtual(FLOATS, "fma", MethodTypeDesc.of(FLOATS, VECTOR, VECTOR));
      }
      case FLIPSIGN -> flipSign(node);
      case FLOOR -> floor(node.a());
      case FEQ, EQ, STREQ -> compare(index, node, "EQ");
      case FLT, LT -> compare(index, node, "LT");
      case FLE, LE -> compare(index, node, "LE");
      case BAND, BOR -> {
        boolean floats = floatMasks.get(node.a());
        floatMasks.set(index, floats);
        pushMask(node.a(), floats);
        pushMask(node.b(), floats);
        logic(node.primitive() == Primitive.BAND ? "and" : "or");
      }
      case NOT -> {
        floatMasks.set(index, floatMasks.get(node.a()));
        push(node.a());
        not();
      }
      case SELECT -> select(node);
      case BITS, FROMBITS -> {
        push(node.a());
        reinterpret(node.type() == Type.Scalar.FLOAT);
      }
      case ITOF -> convert(node, "I2F");
      case FTOI -> convert(node, "F2I");
      default -> throw Kernel.unsupported(node.primitive());
    }
  }

  private void unary(Shape.Apply node, String operator) {
    ClassDesc kind = api("VectorOperators$Unary");
    push(node.a());
    code.getstatic(OPERATORS, operator, kind);
    code.invokevirtual(FLOATS, "lanewise", MethodTypeDesc.of(FLOATS, kind));
  }

  private void binary(Shape.Apply node, String operator, String kind) {
    push(node.a());
    code.getstatic(OPERATORS, operator, api("VectorOperators$" + kind));
    push(node.b());
    code.invokevirtual(
        vector(node.type()), "lanewise", MethodTypeDesc.of(vector(node.type()), BINARY, VECTOR));
  }

  private void shift(Shape.Apply node, String operator) {
    if (shape.nodes().get(node.b()) instanceof Shape.Literal count) {
      push(node.a());
      code.getstatic(OPERATORS, operator, BINARY).loadConstant(count.bits());
      code.invokevirtual(INTS, "lanewise", MethodTypeDesc.of(INTS, BINARY, CD_int));
    } else {
      binary(node, operator, "Binary");
    }
  }

  private void flipSign(Shape.Apply node) {
    push(node.a());
    reinterpret(false);
    takeSign(() -> push(node.b()));
  }

  /** Turns the ints on the stack into floats, flipped by the signs of the ints that are pushed. */
  private void takeSign(Runnable pushSigns) {
    code.getstatic(OPERATORS, "XOR", api("VectorOperators$Associative"));
    pushSigns.run();
    code.loadConstant(Integer.MIN_VALUE)
        .invokevirtual(INTS, "and", MethodTypeDesc.of(INTS, CD_int));
    code.invokevirtual(INTS, "lanewise", MethodTypeDesc.of(INTS, BINARY, VECTOR));
    reinterpret(true);
  }

  /**
   * The Vector API has no floor. Adding 2^23 rounds the size of {@code x} to a whole number, which
   * then takes the sign of {@code x}, and steps down if it is above.
   */
  private void floor(int x) {
    int size = code.allocateLocal(TypeKind.REFERENCE);
    int nearest = code.allocateLocal(TypeKind.REFERENCE);
    push(x);
    code.invokevirtual(FLOATS, "abs", MethodTypeDesc.of(FLOATS)).astore(size);
    push(x);
    code.aload(size);
    withFloat("add", WHOLE);
    withFloat("sub", WHOLE);
    reinterpret(false);
    takeSign(
        () -> {
          push(x);
          reinterpret(false);
        });
    code.dup().dup().astore(nearest);
    withFloat("sub", 1);
    push(x);
    code.aload(nearest).invokevirtual(FLOATS, "lt", MethodTypeDesc.of(MASK, VECTOR));
    code.invokevirtual(FLOATS, "blend", MethodTypeDesc.of(FLOATS, VECTOR, MASK));
    code.aload(size)
        .loadConstant(WHOLE)
        .invokevirtual(FLOATS, "lt", MethodTypeDesc.of(MASK, CD_float));
    code.invokevirtual(FLOATS, "blend", MethodTypeDesc.of(FLOATS, VECTOR, MASK));
  }

  private void withFloat(String method, float operand) {
    code.loadConstant(operand).invokevirtual(FLOATS, method, MethodTypeDesc.of(FLOATS, CD_float));
  }

  private void compare(int index, Shape.Apply node, String operator) {
    floatMasks.set(index, type(node.a()) == Type.Scalar.FLOAT);
    push(node.a());
    code.getstatic(OPERATORS, operator, COMPARISON);
    push(node.b());
    code.invokevirtual(
        vector(type(node.a())), "compare", MethodTypeDesc.of(MASK, COMPARISON, VECTOR));
  }

  private void select(Shape.Apply node) {
    if (node.type() == Type.Scalar.BOOL) {
      pushMask(node.a(), false);
      pushMask(node.b(), false);
      logic("and");
      pushMask(node.c(), false);
      pushMask(node.a(), false);
      not();
      logic("and");
      logic("or");
      return;
    }
    push(node.c());
    push(node.b());
    pushMask(node.a(), node.type() == Type.Scalar.FLOAT);
    code.invokevirtual(
        vector(node.type()), "blend", MethodTypeDesc.of(vector(node.type()), VECTOR, MASK));
  }

  private void convert(Shape.Apply node, String operator) {
    ClassDesc kind = api("VectorOperators$Conversion");
    push(node.a());
    code.getstatic(OPERATORS, operator, kind).iconst_0();
    code.invokevirtual(VECTOR, "convert", MethodTypeDesc.of(VECTOR, kind, CD_int))
        .checkcast(vector(node.type()));
  }

  private void reinterpret(boolean toFloats) {
    code.invokevirtual(
        VECTOR,
        toFloats ? "reinterpretAsFloats" : "reinterpretAsInts",
        MethodTypeDesc.of(toFloats ? FLOATS : INTS));
  }

  private void logic(String method) {
    code.invokevirtual(MASK, method, MethodTypeDesc.of(MASK, MASK));
  }

  private void not() {
    code.invokevirtual(MASK, "not", MethodTypeDesc.of(MASK));
  }

  private void push(int node) {
    compute(node);
    code.aload(locals[node]);
  }

  private void pushMask(int node, boolean floats) {
    push(node);
    if (floatMasks.get(node) != floats) {
      species(floats);
      code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
    }
  }

  private void species(boolean floats) {
    code.getstatic(floats ? FLOATS : INTS, "SPECIES_" + bits, SPECIES);
  }

  private Type.Scalar type(int node) {
    return shape.nodes().get(node).type();
  }

  private static ClassDesc vector(Type.Scalar type) {
    return type == Type.Scalar.FLOAT ? FLOATS : INTS;
  }

  private static ClassDesc element(Type.Scalar type) {
    return type == Type.Scalar.FLOAT ? CD_float : CD_int;
  }

  private static ClassDesc api(String name) {
    return ClassDesc.of("jdk.incubator.vector", name);
  }
}
