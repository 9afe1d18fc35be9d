package dev.chiaro.internal.batched.vector;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;

import dev.chiaro.internal.batched.vector.Intrinsic.Argument;
import dev.chiaro.internal.batched.vector.Operation.Form;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Calls of the intrinsics beneath the Vector API. They give the same instructions as {@link
 * ApiCalls}, in a third of the time, since C2 has no dozen methods to inline for each.
 */
public final class IntrinsicCalls implements VectorCalls {
  /** The intrinsics are private to the JDK, and change between its releases. */
  static final boolean AVAILABLE =
      Runtime.version().feature() == 25
          && Object.class
              .getModule()
              .isExported(Intrinsic.PACKAGE, ClassLoader.getSystemClassLoader().getUnnamedModule())
          && ModuleLayer.boot().findModule("jdk.unsupported").isPresent();

  /** The classes and fallbacks that all generated classes share, by the names of their fields. */
  private static final Map<String, Object> CONSTANTS = new ConcurrentHashMap<>();

  private static final ClassDesc UNSAFE = ClassDesc.of("sun.misc.Unsafe");

  private final ClassDesc owner;
  private final int bits;
  private final Map<String, ClassDesc> fields = new LinkedHashMap<>();

  IntrinsicCalls(ClassDesc owner, int bits) {
    this.owner = owner;
    this.bits = bits;
  }

  /** For the initialisers of generated classes. */
  public static Object constant(String name) {
    return Objects.requireNonNull(CONSTANTS.get(name));
  }

  @Override
  public void call(CodeBuilder code, VectorOp op, int... operands) {
    int[] locals =
        op.form() == Form.SHIFT ? new int[] {operands[0], modulo32(code, operands[1])} : operands;
    Intrinsic intrinsic = Intrinsic.of(op.form());
    List<ClassDesc> types = new ArrayList<>();
    for (Argument argument : intrinsic.arguments()) {
      push(code, op, argument, argument.operand < 0 ? 0 : locals[argument.operand]);
      types.add(argument.type);
    }
    String name = op.form().name() + op.operation().name() + op.lanes().name();
    field(code, name, intrinsic.fallback(), () -> Fallbacks.generate(op, bits));
    types.add(intrinsic.fallback());
    code.invokestatic(
        Intrinsic.OWNER, intrinsic.name(), MethodTypeDesc.of(intrinsic.result(), types));
  }

  @Override
  public void finish(ClassBuilder type) {
    fields.forEach(
        (name, kind) -> type.withField(name, kind, ClassFile.ACC_STATIC | ClassFile.ACC_FINAL));
    type.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        code -> {
          fields.forEach(
              (name, kind) ->
                  code.loadConstant(name)
                      .invokestatic(
                          ClassDesc.of(IntrinsicCalls.class.getName()),
                          "constant",
                          MethodTypeDesc.of(CD_Object, CD_String))
                      .checkcast(kind)
                      .putstatic(owner, name, kind));
          code.return_();
        });
  }

  private int modulo32(CodeBuilder code, int counts) {
    int most = code.allocateLocal(TypeKind.INT);
    int result = code.allocateLocal(TypeKind.REFERENCE);
    code.loadConstant(Integer.SIZE - 1).istore(most);
    call(code, new VectorOp(Operation.BROADCAST, Lanes.INTS), most);
    code.astore(result);
    call(code, new VectorOp(Operation.AND, Lanes.INTS), counts, result);
    code.astore(result);
    return result;
  }

  private void push(CodeBuilder code, VectorOp op, Argument argument, int local) {
    switch (argument) {
      case OPCODE -> code.loadConstant(op.operation().opcode);
      case CLASS -> classOf(code, op.lanes());
      case MASK_CLASS -> classOf(code, op.lanes().mask());
      case RESULT_CLASS -> classOf(code, op.result());
      // Only a conversion asks which species a mask is of.
      case ELEMENT ->
          element(code, op.lanes().isMask() && op.form() != Form.CONVERT ? Lanes.INTS : op.lanes());
      case RESULT_ELEMENT -> element(code, op.result());
      case LENGTH -> code.loadConstant(bits / Integer.SIZE);
      case REPEATING, NO_SEGMENT -> code.iconst_0();
      case NO_CLASS, NO_MASK, NO_SPECIES -> code.aconst_null();
      case COUNT -> code.iload(local);
      case INDEX, BITS -> code.iload(local).i2l();
      case OFFSET -> {
        code.iload(local).i2l().iconst_2().lshl();
        code.getstatic(UNSAFE, "ARRAY_INT_BASE_OFFSET", ConstantDescs.CD_int).i2l().ladd();
      }
      case ARRAY, ANY_0, ANY_1, ANY_2 -> code.aload(local);
      case VECTOR_0, VECTOR_1, VECTOR_2, MASK_2 -> code.aload(local).checkcast(argument.type);
    }
  }

  private static void element(CodeBuilder code, Lanes lanes) {
    code.getstatic(
        lanes.isOfFloats() ? ConstantDescs.CD_Float : ConstantDescs.CD_Integer, "TYPE", CD_Class);
  }

  private void classOf(CodeBuilder code, Lanes lanes) {
    field(
        code,
        lanes.name(),
        CD_Class,
        () -> {
          VectorShape shape = VectorShape.forBitSize(bits);
          VectorSpecies<?> species =
              lanes.isOfFloats() ? shape.withLanes(float.class) : shape.withLanes(int.class);
          // Making one initialises the class, which C2 needs.
          Object sample = lanes.isMask() ? species.maskAll(true) : species.zero();
          return sample.getClass();
        });
  }

  /** Pushes a static final field, which C2 takes as a constant. */
  private void field(CodeBuilder code, String stem, ClassDesc type, Supplier<Object> value) {
    String name = stem + bits;
    CONSTANTS.computeIfAbsent(name, _ -> value.get());
    fields.put(name, type);
    code.getstatic(owner, name, type);
  }
}
