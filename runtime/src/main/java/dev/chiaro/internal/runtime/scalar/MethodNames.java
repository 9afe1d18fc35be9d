package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Names a module's methods and spreads them over classes, whose constant pools are limited. */
final class MethodNames {
  static final ClassDesc FRAME = ClassDesc.of(CallFrame.class.getName());
  static final MethodTypeDesc PART = MethodTypeDesc.of(ConstantDescs.CD_int, FRAME);

  private static final int PER_CLASS = 32;
  private static final int MOST_JVM_PARAMETERS = 64;

  record Method(ClassDesc owner, String name, MethodTypeDesc type) {
    void call(CodeBuilder code) {
      code.invokestatic(owner, name, type);
    }
  }

  /**
   * A function's method and how it is called. The first parameters are the JVM's. Any others, and
   * the results unless the method returns the only one, pass through frame cells.
   */
  record Convention(Method method, MethodPlan plan, int parameterCells, int resultCells) {
    int jvmParameters() {
      return method.type.parameterCount() - 1;
    }

    boolean returnsValue() {
      return !method.type.returnType().equals(ConstantDescs.CD_void);
    }
  }

  private final Map<String, Convention> conventions = new HashMap<>();
  private final IdentityHashMap<MethodPlan.Part, Method> parts = new IdentityHashMap<>();
  private int count;

  MethodNames(IrModule module, FrameLayout layout) {
    for (Function function : module.functions()) {
      if (function.kind() == Function.Kind.ONCE || function.takesPointers()) {
        throw new IrException("'" + function.name() + "' has not been through a default pipeline");
      }
      MethodPlan plan = new MethodPlan(function, layout);
      List<ClassDesc> parameters = new ArrayList<>(List.of(FRAME));
      function.parameters().stream()
          .limit(MOST_JVM_PARAMETERS)
          .forEach(
              parameter -> parameters.add(PrimitiveCode.descriptor(parameter.register().type())));
      boolean returnsValue = function.results().size() == 1 && plan.parts().isEmpty();
      ClassDesc result =
          returnsValue
              ? PrimitiveCode.descriptor(function.results().getFirst())
              : ConstantDescs.CD_void;
      conventions.put(
          function.name(),
          new Convention(
              next(function, MethodTypeDesc.of(result, parameters)),
              plan,
              layout.reserve(function.parameters().size()),
              layout.reserve(function.results().size())));
      plan.parts().forEach(part -> parts.put(part, next(function, PART)));
    }
  }

  Convention of(String function) {
    return Objects.requireNonNull(conventions.get(function));
  }

  Method of(MethodPlan.Part part) {
    return Objects.requireNonNull(parts.get(part));
  }

  private Method next(Function function, MethodTypeDesc type) {
    StringBuilder name = new StringBuilder();
    function
        .name()
        .chars()
        .limit(60)
        .forEach(c -> name.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '_'));
    ClassDesc owner = ClassDesc.of("Shader" + count / PER_CLASS);
    return new Method(owner, name + "_" + count++, type);
  }
}
