package dev.chiaro.internal.batched.vector;

import dev.chiaro.internal.batched.vector.Intrinsic.Argument;
import dev.chiaro.internal.runtime.scalar.ClassFileLoader;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.Map;

/** Generates what an intrinsic does outside C2's code: the same operation, by the public API. */
final class Fallbacks {
  private static final String NAME = "Fallback";

  private Fallbacks() {}

  static Object generate(VectorOp op, int bits) {
    Intrinsic intrinsic = Intrinsic.of(op.form());
    MethodTypeDesc signature =
        MethodTypeDesc.of(
            intrinsic.result(), intrinsic.handed().stream().map(handed -> handed.type).toList());
    byte[] file =
        ClassFile.of()
            .build(
                ClassDesc.of(NAME),
                type ->
                    ClassFileLoader.withConstructor(type, ConstantDescs.CD_Object)
                        .withInterfaceSymbols(intrinsic.fallback())
                        .withMethodBody(
                            intrinsic.method(),
                            signature,
                            ClassFile.ACC_PUBLIC,
                            code -> {
                              new ApiCalls(bits).call(code, op, operands(code, op, intrinsic));
                              code.return_(TypeKind.from(intrinsic.result()));
                            }));
    return new ClassFileLoader(Map.of(NAME, file)).instantiate(NAME, Object.class);
  }

  /** Narrows the parameters to the types of the public API, and gives their locals. */
  private static int[] operands(CodeBuilder code, VectorOp op, Intrinsic intrinsic) {
    int[] operands = new int[3];
    for (int i = 0; i < intrinsic.handed().size(); i++) {
      Argument argument = intrinsic.handed().get(i);
      int local = code.parameterSlot(i);
      switch (argument) {
        case ARRAY -> code.aload(local).checkcast(ApiCalls.arrayOf(op.lanes())).astore(local);
        case INDEX, BITS -> code.lload(local).l2i().istore(local);
        case ANY_0, ANY_1, ANY_2, VECTOR_0, VECTOR_1, VECTOR_2 ->
            code.aload(local).checkcast(ApiCalls.typeOf(op.lanes())).astore(local);
        case MASK_2 ->
            code.aload(local).checkcast(ApiCalls.typeOf(op.lanes().mask())).astore(local);
        default -> {}
      }
      if (argument.operand >= 0) {
        operands[argument.operand] = local;
      }
    }
    return operands;
  }
}
