package dev.chiaro.internal.batched.kernel;

import static dev.chiaro.internal.batched.vector.Lanes.FLOATS;
import static dev.chiaro.internal.batched.vector.Lanes.INTS;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.chiaro.internal.batched.vector.Lanes;
import dev.chiaro.internal.batched.vector.Operation;
import dev.chiaro.internal.batched.vector.TypedOperation;
import dev.chiaro.internal.batched.vector.VectorCalls;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.runtime.scalar.ClassFileLoader;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Generates a shape's vector class: one loop whose body is straight-line code. A bool is int lanes
 * in a column and a mask after a comparison, and takes the other form only where that is needed.
 */
final class VectorCode {
  static final String NAME = "Kernel";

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

  /** A vector in a JVM local. */
  private static final class Held {
    final int local;
    final Lanes lanes;

    /** For a bool, the next of its forms that has been made. */
    @Nullable Held other;

    Held(int local, Lanes lanes) {
      this.local = local;
      this.lanes = lanes;
    }
  }

  private final CodeBuilder code;
  private final VectorCalls calls;
  private final Shape shape;
  private final int[] columns;

  /** Each node's value, once it is computed. */
  private final @Nullable Held[] values;

  private final Map<String, Held> constants = new HashMap<>();

  private VectorCode(CodeBuilder code, VectorCalls calls, Shape shape) {
    this.code = code;
    this.calls = calls;
    this.shape = shape;
    columns = new int[shape.ports()];
    values = new Held[shape.nodes().size()];
  }

  static byte[] generate(Shape shape, int bits) {
    ClassDesc ints = CD_int.arrayType();
    MethodTypeDesc run =
        MethodTypeDesc.of(
            CD_void, CD_float.arrayType(2), ints.arrayType(), ints, ints, CD_int, CD_int, CD_int);
    VectorCalls calls = new VectorCalls(bits);
    return ClassFile.of()
        .build(
            ClassDesc.of(NAME),
            type ->
                ClassFileLoader.withConstructor(type, ClassDesc.of(FusedKernel.class.getName()))
                    .withMethodBody(
                        "run",
                        run,
                        ClassFile.ACC_PUBLIC,
                        code -> new VectorCode(code, calls, shape).method()));
  }

  private void method() {
    List<Shape.Node> nodes = shape.nodes();
    Label work = code.newLabel();
    // A call with no lanes allocates until C2 has compiled it, and does nothing else.
    code.iload(FROM).iload(TO).if_icmplt(work);
    code.iconst_0().newarray(TypeKind.INT).pop().return_().labelBinding(work);
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof Shape.Read read) {
        fetchColumn(read.type(), read.port());
      } else if (nodes.get(i) instanceof Shape.Uniform) {
        value(i);
      }
    }
    shape.writes().forEach(write -> fetchColumn(nodes.get(write.node()).type(), write.port()));

    Label turn = code.newBoundLabel();
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof Shape.Apply) {
        value(i);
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
    code.iload(FROM).iload(TO).if_icmplt(turn).return_();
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
    for (int i = 0; i < values.length; i++) {
      if (shape.nodes().get(i) instanceof Shape.Read read && read.port() == write.port()) {
        value(i);
      }
    }
    Lanes lanes = lanesOf(shape.nodes().get(write.node()));
    Held value = as(lanes, value(write.node()));
    calls.call(
        code, new TypedOperation(Operation.STORE, lanes), columns[write.port()], FROM, value.local);
  }

  private Held value(int index) {
    Held value = values[index];
    if (value == null) {
      Shape.Node node = shape.nodes().get(index);
      Lanes lanes = lanesOf(node);
      boolean isBool = node.type() == Type.Scalar.BOOL;
      if (node instanceof Shape.Apply apply) {
        value = apply(apply);
      } else if (node instanceof Shape.Read read) {
        value = call(new TypedOperation(Operation.LOAD, lanes), columns[read.port()], FROM);
      } else if (node instanceof Shape.Uniform uniform) {
        code.aload(SCALARS).aload(PORTS).loadConstant(uniform.port()).iaload().iaload();
        value =
            call(
                new TypedOperation(Operation.BROADCAST, lanes),
                keepInt(isBool ? code.ineg() : code));
      } else {
        int bits = ((Shape.Literal) node).bits();
        value = constant(lanes, isBool ? -bits : bits);
      }
      values[index] = value;
    }
    return value;
  }

  private Held apply(Shape.Apply node) {
    Held a = value(node.a());
    return switch (node.primitive()) {
      case FADD, ADD -> op(Operation.ADD, a, value(node.b()));
      case FSUB, SUB -> op(Operation.SUB, a, value(node.b()));
      case FMUL, MUL -> op(Operation.MUL, a, value(node.b()));
      case FDIV -> op(Operation.DIV, a, value(node.b()));
      case MIN -> op(Operation.MIN, a, value(node.b()));
      case MAX -> op(Operation.MAX, a, value(node.b()));
      case AND, BAND -> logic(Operation.AND, a, value(node.b()));
      case OR, BOR -> logic(Operation.OR, a, value(node.b()));
      case XOR -> logic(Operation.XOR, a, value(node.b()));
      case NOT -> not(a);
      case SHL -> shift(Operation.LSHL, a, node.b());
      case ASHR -> shift(Operation.ASHR, a, node.b());
      case LSHR -> shift(Operation.LSHR, a, node.b());
      case ROTL -> shift(Operation.ROL, a, node.b());
      case FNEG -> op(Operation.NEG, a);
      case FABS -> op(Operation.ABS, a);
      case SQRT -> op(Operation.SQRT, a);
      case FMA -> op(Operation.FMA, a, value(node.b()), value(node.c()));
      case FLIPSIGN -> flipSign(a, value(node.b()));
      case FLOOR -> floor(a);
      case FEQ, EQ, STREQ -> op(Operation.EQ, a, value(node.b()));
      case FLT, LT -> op(Operation.LT, a, value(node.b()));
      case FLE, LE -> op(Operation.LE, a, value(node.b()));
      case SELECT ->
          node.type() == Type.Scalar.BOOL
              ? logic(
                  Operation.OR,
                  logic(Operation.AND, a, value(node.b())),
                  logic(Operation.AND, not(a), value(node.c())))
              : select(a, value(node.b()), value(node.c()));
      case BITS, FROMBITS -> op(Operation.REINTERPRET, a);
      case ITOF, FTOI -> op(Operation.CAST, a);
      case DIV, REM, DX, DY, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, FIRST, ANY ->
          throw Kernel.unsupported(node.primitive());
    };
  }

  private Held shift(Operation operation, Held value, int count) {
    return shape.nodes().get(count) instanceof Shape.Literal literal
        ? call(
            new TypedOperation(operation, INTS, true),
            value.local,
            keepInt(code.loadConstant(literal.bits() & (Integer.SIZE - 1))))
        : op(operation, value, value(count));
  }

  private Held flipSign(Held floats, Held signs) {
    Held flips = op(Operation.AND, signs, constant(INTS, Integer.MIN_VALUE));
    return op(Operation.REINTERPRET, op(Operation.XOR, op(Operation.REINTERPRET, floats), flips));
  }

  /**
   * The Vector API has no floor. Adding 2^23 rounds the size of {@code x} to a whole number, which
   * then takes the sign of {@code x}, and steps down if it is above.
   */
  private Held floor(Held x) {
    Held whole = constant(FLOATS, Float.floatToRawIntBits(WHOLE));
    Held one = constant(FLOATS, Float.floatToRawIntBits(1));
    Held size = op(Operation.ABS, x);
    Held nearest =
        flipSign(
            op(Operation.SUB, op(Operation.ADD, size, whole), whole), op(Operation.REINTERPRET, x));
    Held below = select(op(Operation.LT, x, nearest), op(Operation.SUB, nearest, one), nearest);
    return select(op(Operation.LT, size, whole), below, x);
  }

  private Held select(Held condition, Held yes, Held no) {
    return op(Operation.BLEND, no, yes, as(no.lanes.mask(), condition));
  }

  private Held logic(Operation operation, Held a, Held b) {
    Lanes lanes = a.lanes.isMask() ? a.lanes : b.lanes;
    return op(operation, as(lanes, a), as(lanes, b));
  }

  private Held not(Held bool) {
    return op(Operation.XOR, bool, constant(bool.lanes, -1));
  }

  /** A value in one of its forms, of which only a bool has several. */
  private Held as(Lanes lanes, Held value) {
    for (Held form = value; form != null; form = form.other) {
      if (form.lanes == lanes) {
        return form;
      }
    }
    Held made;
    if (lanes == INTS) {
      made = select(value, constant(INTS, -1), constant(INTS, 0));
    } else if (lanes == Lanes.INT_MASK && value.lanes == INTS) {
      made = op(Operation.LT, value, constant(INTS, 0));
    } else {
      made = op(Operation.CAST, value.lanes.isMask() ? value : as(Lanes.INT_MASK, value));
    }
    made.other = value.other;
    value.other = made;
    return made;
  }

  private Held constant(Lanes lanes, int bits) {
    return constants.computeIfAbsent(
        lanes.name() + bits,
        _ ->
            call(new TypedOperation(Operation.BROADCAST, lanes), keepInt(code.loadConstant(bits))));
  }

  private Held op(Operation operation, Held... operands) {
    int[] locals = new int[operands.length];
    for (int i = 0; i < locals.length; i++) {
      locals[i] = operands[i].local;
    }
    return call(new TypedOperation(operation, operands[0].lanes), locals);
  }

  private Held call(TypedOperation op, int... operands) {
    calls.call(code, op, operands);
    Held result = new Held(code.allocateLocal(TypeKind.REFERENCE), op.result());
    code.astore(result.local);
    return result;
  }

  /** Moves the int on the stack to a new local. */
  private static int keepInt(CodeBuilder code) {
    int local = code.allocateLocal(TypeKind.INT);
    code.istore(local);
    return local;
  }

  /** What a node is in a column. */
  private static Lanes lanesOf(Shape.Node node) {
    return node.type() == Type.Scalar.FLOAT ? FLOATS : INTS;
  }
}
