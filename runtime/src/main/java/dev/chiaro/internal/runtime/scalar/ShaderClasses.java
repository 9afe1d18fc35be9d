package dev.chiaro.internal.runtime.scalar;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The class files of a module. The class {@link #ENTRY} is a {@link PointShader}. */
public final class ShaderClasses {
  static final String ENTRY = "Entry";

  /** What the generated entry class implements. */
  public interface PointShader {
    void shade(CallFrame frame);
  }

  private static final int FLAGS = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;

  private final FrameLayout layout;
  private final MethodNames methods;
  private final Map<ClassDesc, List<Consumer<ClassBuilder>>> members = new LinkedHashMap<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  public ShaderClasses(IrModule module) {
    layout = new FrameLayout(module);
    methods = new MethodNames(module, layout);
    for (Function function : module.functions()) {
      MethodNames.Convention convention = methods.of(function.name());
      add(convention.method(), function, writer -> writer.function(function));
      for (MethodPlan.Part part : convention.plan().parts()) {
        add(methods.of(part), function, writer -> writer.part(part));
      }
    }
    files.put(ENTRY, entryClass(methods.of(module.entry().name()).method()));
    members.forEach(
        (owner, own) ->
            files.put(
                owner.displayName(),
                ClassFile.of().build(owner, type -> own.forEach(member -> member.accept(type)))));
  }

  /** The class files by class name. */
  public Map<String, byte[]> files() {
    return files;
  }

  FrameLayout layout() {
    return layout;
  }

  private void add(MethodNames.Method method, Function function, Consumer<MethodWriter> write) {
    members
        .computeIfAbsent(method.owner(), _ -> new ArrayList<>())
        .add(
            type ->
                type.withMethodBody(
                    method.name(),
                    method.type(),
                    FLAGS,
                    code -> write.accept(new MethodWriter(code, layout, methods, function))));
  }

  private static byte[] entryClass(MethodNames.Method entry) {
    return ClassFile.of()
        .build(
            ClassDesc.of(ENTRY),
            type ->
                ClassFileLoader.withConstructor(type, ConstantDescs.CD_Object)
                    .withInterfaceSymbols(ClassDesc.of(PointShader.class.getName()))
                    .withMethodBody(
                        "shade",
                        entry.type(),
                        ClassFile.ACC_PUBLIC,
                        code -> {
                          entry.call(code.aload(1));
                          code.return_();
                        }));
  }
}
