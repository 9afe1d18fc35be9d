package dev.chiaro.internal.optix.emulator;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.chiaro.internal.optix.emulator.PtxArithmetic.Operation;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Instructions in a row, none of which jumps. Once it has run often, it becomes a method that makes
 * the same calls. Each of those then has a site of its own, which HotSpot can predict and inline.
 */
final class Stretch {
  /** HotSpot would not compile or inline much more. */
  static final int LONGEST = 64;

  private static final int RUNS_UNCOMPILED = 2000;
  private static final ClassDesc OPERATION = ClassDesc.of(Operation.class.getName());

  /** One instruction, with the slots of its result and its operands. */
  record Step(Operation operation, int result, int a, int b, int c) {}

  interface Compiled {
    void run(long[] frame, Operation[] operations);
  }

  private final List<Step> steps = new ArrayList<>();
  private Operation[] operations = {};
  private @Nullable Compiled compiled;
  private int runs;

  void add(Step step) {
    steps.add(step);
  }

  boolean isFull() {
    return steps.size() >= LONGEST;
  }

  void run(long[] frame) {
    if (compiled != null) {
      compiled.run(frame, operations);
      return;
    }
    for (Step step : steps) {
      frame[step.result] = step.operation.apply(frame[step.a], frame[step.b], frame[step.c]);
    }
    if (++runs == RUNS_UNCOMPILED) {
      operations = steps.stream().map(Step::operation).toArray(Operation[]::new);
      compiled = compile();
    }
  }

  private Compiled compile() {
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(Stretch.class.getName() + "$Code"),
                type ->
                    type.withInterfaceSymbols(ClassDesc.of(Compiled.class.getName()))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "run",
                            MethodTypeDesc.of(CD_void, CD_long.arrayType(), OPERATION.arrayType()),
                            ClassFile.ACC_PUBLIC,
                            this::write));
    try {
      return (Compiled)
          MethodHandles.lookup()
              .defineHiddenClass(bytes, true)
              .lookupClass()
              .getDeclaredConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a generated class cannot be made", e);
    }
  }

  private void write(CodeBuilder code) {
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      code.aload(1).loadConstant(step.result).aload(2).loadConstant(i).aaload();
      for (int slot : new int[] {step.a, step.b, step.c}) {
        code.aload(1).loadConstant(slot).laload();
      }
      code.invokeinterface(
              OPERATION, "apply", MethodTypeDesc.of(CD_long, CD_long, CD_long, CD_long))
          .lastore();
    }
    code.return_();
  }
}
