package dev.chiaro.internal.runtime.scalar;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;

/** The bytecode of each primitive, whose operands are on the stack. */
final class PrimitiveCode {
  private static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
  private static final ClassDesc OPERATIONS = ClassDesc.of(BranchingPrimitives.class.getName());
  private static final ClassDesc PRIMITIVE = ClassDesc.of(Primitive.class.getName());

  private PrimitiveCode() {}

  static void emit(CodeBuilder code, Instruction.Compute compute) {
    String name = compute.primitive().toString();
    switch (compute.primitive()) {
      case FADD -> code.fadd();
      case FSUB -> code.fsub();
      case FMUL -> code.fmul();
      case FDIV -> code.fdiv();
      case FNEG -> code.fneg();
      case FABS -> call(code, MATH, "abs", compute);
      case SQRT, FLOOR ->
          code.f2d().invokestatic(MATH, name, MethodTypeDesc.of(CD_double, CD_double)).d2f();
      case FMA, MIN, MAX -> call(code, MATH, name, compute);
      case FLIPSIGN, FEQ, FLT, FLE, EQ, LT, LE, SELECT -> call(code, OPERATIONS, name, compute);
      case STREQ -> call(code, OPERATIONS, "eq", compute);
      case ADD -> code.iadd();
      case SUB -> code.isub();
      case MUL -> code.imul();
      case DIV -> call(code, PRIMITIVE, "divide", compute);
      case REM -> call(code, PRIMITIVE, "remainder", compute);
      case AND, BAND -> code.iand();
      case OR, BOR -> code.ior();
      case XOR -> code.ixor();
      case NOT -> code.iconst_1().ixor();
      case SHL -> code.ishl();
      case ASHR -> code.ishr();
      case LSHR -> code.iushr();
      case ROTL -> call(code, ConstantDescs.CD_Integer, "rotateLeft", compute);
      case BITS -> toBits(code);
      case FROMBITS -> fromBits(code);
      case ITOF -> code.i2f();
      case FTOI -> code.f2i();
      case DX, DY, DUAL, SLOPE, SPLAT, TOMASK, FROMMASK, FIRST, ANY ->
          throw new IrException("the scalar back end cannot run '" + name + "'");
    }
  }

  static void toBits(CodeBuilder code) {
    code.invokestatic(
        ConstantDescs.CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float));
  }

  static void fromBits(CodeBuilder code) {
    code.invokestatic(
        ConstantDescs.CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
  }

  /** Bools, strings and pointers are ints. A pointer is the index of its cell or column. */
  static ClassDesc descriptor(Type type) {
    return type == Type.Scalar.FLOAT ? CD_float : CD_int;
  }

  static TypeKind kind(Type type) {
    return type == Type.Scalar.FLOAT ? TypeKind.FLOAT : TypeKind.INT;
  }

  private static void call(
      CodeBuilder code, ClassDesc owner, String name, Instruction.Compute compute) {
    ClassDesc[] parameters = new ClassDesc[compute.operands().size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = descriptor(compute.operands().get(i).type());
    }
    code.invokestatic(
        owner, name, MethodTypeDesc.of(descriptor(compute.result().type()), parameters));
  }
}
