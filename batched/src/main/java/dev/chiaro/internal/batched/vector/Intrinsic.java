package dev.chiaro.internal.batched.vector;

import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.ANY_0;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.ANY_1;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.ANY_2;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.ARRAY;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.BITS;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.CLASS;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.COUNT;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.ELEMENT;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.INDEX;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.LENGTH;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.MASK_2;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.MASK_CLASS;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.NO_CLASS;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.NO_MASK;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.NO_SEGMENT;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.NO_SPECIES;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.OFFSET;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.OPCODE;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.REPEATING;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.RESULT_CLASS;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.RESULT_ELEMENT;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.VECTOR_0;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.VECTOR_1;
import static dev.chiaro.internal.batched.vector.Intrinsic.Argument.VECTOR_2;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.chiaro.internal.batched.vector.Operation.Form;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.List;

/**
 * A method of JDK 25's {@code VectorSupport}, which C2 replaces by an instruction. Its last
 * argument, which is not listed, is the <i>fallback</i> that does the work until then.
 *
 * @param fallback the fallback's interface
 * @param method that interface's method
 * @param handed the arguments that the fallback is given
 */
record Intrinsic(
    String name,
    ClassDesc result,
    List<Argument> arguments,
    ClassDesc fallback,
    String method,
    List<Argument> handed) {
  static final String PACKAGE = "jdk.internal.vm.vector";
  static final ClassDesc OWNER = ClassDesc.of(PACKAGE, "VectorSupport");

  /** An argument, with its type and the operand that it is made of, if any. */
  enum Argument {
    OPCODE(CD_int),
    CLASS(CD_Class),
    MASK_CLASS(CD_Class),
    RESULT_CLASS(CD_Class),
    NO_CLASS(CD_Class),
    ELEMENT(CD_Class),
    RESULT_ELEMENT(CD_Class),
    LENGTH(CD_int),
    /** The mode that repeats one value. */
    REPEATING(CD_int),
    NO_SEGMENT(CD_boolean),
    NO_MASK(nested("VectorMask")),
    NO_SPECIES(nested("VectorSpecies")),
    ARRAY(CD_Object, 0),
    INDEX(CD_long, 1),
    /** Of the indexed element from the start of the array, in bytes. */
    OFFSET(CD_long, 1),
    BITS(CD_long, 0),
    COUNT(CD_int, 1),
    ANY_0(nested("VectorPayload"), 0),
    ANY_1(nested("VectorPayload"), 1),
    ANY_2(nested("VectorPayload"), 2),
    VECTOR_0(nested("Vector"), 0),
    VECTOR_1(nested("Vector"), 1),
    VECTOR_2(nested("Vector"), 2),
    MASK_2(nested("VectorMask"), 2);

    @SuppressWarnings("ImmutableEnumChecker") // Descriptors are immutable.
    final ClassDesc type;

    final int operand;

    Argument(ClassDesc type) {
      this(type, -1);
    }

    Argument(ClassDesc type, int operand) {
      this.type = type;
      this.operand = operand;
    }
  }

  static Intrinsic of(Form form) {
    return switch (form) {
      case LOAD ->
          new Intrinsic(
              "load",
              ANY_0.type,
              List.of(CLASS, ELEMENT, LENGTH, ARRAY, OFFSET, NO_SEGMENT, ARRAY, INDEX, NO_SPECIES),
              nested("LoadOperation"),
              "load",
              List.of(ARRAY, INDEX, NO_SPECIES));
      case STORE ->
          new Intrinsic(
              "store",
              CD_void,
              List.of(CLASS, ELEMENT, LENGTH, ARRAY, OFFSET, NO_SEGMENT, ANY_2, ARRAY, INDEX),
              nested("StoreVectorOperation"),
              "store",
              List.of(ARRAY, INDEX, ANY_2));
      case BROADCAST ->
          new Intrinsic(
              "fromBitsCoerced",
              ANY_0.type,
              List.of(CLASS, ELEMENT, LENGTH, BITS, REPEATING, NO_SPECIES),
              nested("FromBitsCoercedOperation"),
              "fromBits",
              List.of(BITS, NO_SPECIES));
      case BLEND ->
          new Intrinsic(
              "blend",
              VECTOR_0.type,
              List.of(CLASS, MASK_CLASS, ELEMENT, LENGTH, VECTOR_0, VECTOR_1, MASK_2),
              nested("VectorBlendOp"),
              "apply",
              List.of(VECTOR_0, VECTOR_1, MASK_2));
      case UNARY -> lanewise("unaryOp", "UnaryOperation", VECTOR_0, NO_MASK);
      case BINARY, SHIFT -> lanewise("binaryOp", "BinaryOperation", ANY_0, ANY_1, NO_MASK);
      case SHIFT_ALL -> lanewise("broadcastInt", "VectorBroadcastIntOp", VECTOR_0, COUNT, NO_MASK);
      case TERNARY ->
          lanewise("ternaryOp", "TernaryOperation", VECTOR_0, VECTOR_1, VECTOR_2, NO_MASK);
      case COMPARE ->
          new Intrinsic(
              "compare",
              MASK_2.type,
              List.of(OPCODE, CLASS, MASK_CLASS, ELEMENT, LENGTH, VECTOR_0, VECTOR_1, NO_MASK),
              nested("VectorCompareOp"),
              "apply",
              List.of(OPCODE, VECTOR_0, VECTOR_1, NO_MASK));
      case CONVERT ->
          new Intrinsic(
              "convert",
              ANY_0.type,
              List.of(
                  OPCODE,
                  CLASS,
                  ELEMENT,
                  LENGTH,
                  RESULT_CLASS,
                  RESULT_ELEMENT,
                  LENGTH,
                  ANY_0,
                  NO_SPECIES),
              nested("VectorConvertOp"),
              "apply",
              List.of(ANY_0, NO_SPECIES));
    };
  }

  private static Intrinsic lanewise(String name, String fallback, Argument... operands) {
    List<Argument> arguments = new ArrayList<>(List.of(OPCODE, CLASS, NO_CLASS, ELEMENT, LENGTH));
    arguments.addAll(List.of(operands));
    return new Intrinsic(
        name, operands[0].type, arguments, nested(fallback), "apply", List.of(operands));
  }

  private static ClassDesc nested(String name) {
    return OWNER.nested(name);
  }
}
