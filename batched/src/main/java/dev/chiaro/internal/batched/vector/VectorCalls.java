package dev.chiaro.internal.batched.vector;

import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;

/**
 * Calls of the public Vector API. C2 makes vector instructions of them only if species and
 * operators are constants, and if no vector is passed to a method that is not inlined.
 */
public record VectorCalls(int bits) {
  private static final ClassDesc VECTOR = api("Vector");
  private static final ClassDesc FLOATS = api("FloatVector");
  private static final ClassDesc INTS = api("IntVector");
  private static final ClassDesc MASK = api("VectorMask");
  private static final ClassDesc SPECIES = api("VectorSpecies");
  private static final ClassDesc OPERATORS = api("VectorOperators");
  private static final ClassDesc BINARY = operators("Binary");

  /** Applies an operation to locals, and leaves its result, if it has one, on the stack. */
  public void call(CodeBuilder code, TypedOperation op, int... operands) {
    Lanes lanes = op.lanes();
    ClassDesc type = typeOf(lanes);
    switch (op.form()) {
      case LOAD -> {
        species(code, lanes).aload(operands[0]).iload(operands[1]);
        code.invokestatic(
            type, "fromArray", MethodTypeDesc.of(type, SPECIES, arrayOf(lanes), CD_int));
      }
      case STORE -> {
        code.aload(operands[2]).aload(operands[0]).iload(operands[1]);
        code.invokevirtual(type, "intoArray", MethodTypeDesc.of(CD_void, arrayOf(lanes), CD_int));
      }
      case BROADCAST -> broadcast(code, lanes, operands[0]);
      case BLEND -> {
        code.aload(operands[0]).aload(operands[1]).aload(operands[2]);
        code.invokevirtual(type, "blend", MethodTypeDesc.of(type, VECTOR, MASK));
      }
      case UNARY ->
          operator(code.aload(operands[0]), op)
              .invokevirtual(type, "lanewise", MethodTypeDesc.of(type, operators("Unary")));
      case BINARY, SHIFT -> {
        code.aload(operands[0]);
        if (lanes.isMask()) {
          String name = op.operation().name().toLowerCase(Locale.ROOT);
          code.aload(operands[1]).invokevirtual(MASK, name, MethodTypeDesc.of(MASK, MASK));
        } else {
          operator(code, op).aload(operands[1]);
          code.invokevirtual(type, "lanewise", MethodTypeDesc.of(type, BINARY, VECTOR));
        }
      }
      case SHIFT_ALL -> {
        operator(code.aload(operands[0]), op).iload(operands[1]);
        code.invokevirtual(type, "lanewise", MethodTypeDesc.of(type, BINARY, CD_int));
      }
      case TERNARY -> {
        operator(code.aload(operands[0]), op).aload(operands[1]).aload(operands[2]);
        code.invokevirtual(
            type, "lanewise", MethodTypeDesc.of(type, operators("Ternary"), VECTOR, VECTOR));
      }
      case COMPARE -> {
        operator(code.aload(operands[0]), op).aload(operands[1]);
        code.invokevirtual(
            type, "compare", MethodTypeDesc.of(MASK, operators("Comparison"), VECTOR));
      }
      case CONVERT -> convert(code.aload(operands[0]), op);
    }
  }

  private static ClassDesc typeOf(Lanes lanes) {
    return lanes.isMask() ? MASK : lanes.isOfFloats() ? FLOATS : INTS;
  }

  private static ClassDesc arrayOf(Lanes lanes) {
    return (lanes.isOfFloats() ? CD_float : CD_int).arrayType();
  }

  private void broadcast(CodeBuilder code, Lanes lanes, int value) {
    species(code, lanes).iload(value);
    if (lanes.isMask()) {
      code.iconst_1().iand();
      code.invokeinterface(SPECIES, "maskAll", MethodTypeDesc.of(MASK, CD_boolean));
    } else if (lanes.isOfFloats()) {
      code.invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
      code.invokestatic(FLOATS, "broadcast", MethodTypeDesc.of(FLOATS, SPECIES, CD_float));
    } else {
      code.invokestatic(INTS, "broadcast", MethodTypeDesc.of(INTS, SPECIES, CD_int));
    }
  }

  private void convert(CodeBuilder code, TypedOperation op) {
    Lanes result = op.result();
    if (result.isMask()) {
      species(code, result).invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
    } else if (op.operation() == Operation.REINTERPRET) {
      String name = result.isOfFloats() ? "reinterpretAsFloats" : "reinterpretAsInts";
      code.invokevirtual(VECTOR, name, MethodTypeDesc.of(typeOf(result)));
    } else {
      ClassDesc kind = operators(op.operation().kind);
      code.getstatic(OPERATORS, result.isOfFloats() ? "I2F" : "F2I", kind).iconst_0();
      code.invokevirtual(VECTOR, "convert", MethodTypeDesc.of(VECTOR, kind, CD_int));
      code.checkcast(typeOf(result));
    }
  }

  private CodeBuilder species(CodeBuilder code, Lanes lanes) {
    return code.getstatic(lanes.isOfFloats() ? FLOATS : INTS, "SPECIES_" + bits, SPECIES);
  }

  private static CodeBuilder operator(CodeBuilder code, TypedOperation op) {
    return code.getstatic(OPERATORS, op.operation().name(), operators(op.operation().kind));
  }

  private static ClassDesc operators(String kind) {
    return api("VectorOperators$" + kind);
  }

  private static ClassDesc api(String name) {
    return ClassDesc.of("jdk.incubator.vector", name);
  }
}
