package dev.chiaro.internal.cli;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.AccessFlag;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The build step that reads a record's field where the code calls its accessor. The compiler's data
 * is records, and it is mostly run by the JVM's interpreter, in which each such call costs as much
 * as ten reads and then a turn in the JIT's queue. The fields become public, so this is for
 * internal records alone.
 */
public final class AccessorInliner {
  private record Component(String owner, String name) {}

  private final Set<Component> plain = new HashSet<>();

  /** Notes the accessors of a class that only return their field, if it is a record. */
  public void learn(byte[] classFile) {
    ClassModel model = ClassFile.of().parse(classFile);
    if (model.superclass().orElseThrow().name().equalsString("java/lang/Record")) {
      for (MethodModel method : model.methods()) {
        if (isPlain(method)) {
          plain.add(
              new Component(model.thisClass().asInternalName(), method.methodName().stringValue()));
        }
      }
    }
  }

  private static boolean isPlain(MethodModel method) {
    List<CodeElement> code =
        method.code().stream()
            .flatMap(body -> body.elementStream())
            .filter(Instruction.class::isInstance)
            .toList();
    return !method.flags().has(AccessFlag.STATIC)
        && method.methodTypeSymbol().parameterCount() == 0
        && code.size() == 3
        && code.get(1) instanceof FieldInstruction read
        && read.opcode() == Opcode.GETFIELD
        && read.name().equals(method.methodName())
        && read.typeSymbol().equals(method.methodTypeSymbol().returnType());
  }

  /** Every class that was learnt must be rewritten, since its fields are now read by others. */
  public byte[] inline(byte[] classFile) {
    ClassModel model = ClassFile.of().parse(classFile);
    String owner = model.thisClass().asInternalName();
    ClassTransform calls =
        ClassTransform.transformingMethodBodies(
            method ->
                method.code().stream().flatMap(code -> code.elementStream()).anyMatch(this::isRead),
            this::replace);
    return ClassFile.of()
        .transformClass(model, calls.andThen((type, element) -> open(type, element, owner)));
  }

  private boolean isRead(CodeElement element) {
    return element instanceof InvokeInstruction call
        && call.opcode() == Opcode.INVOKEVIRTUAL
        && call.typeSymbol().parameterCount() == 0
        && plain.contains(new Component(call.owner().asInternalName(), call.name().stringValue()));
  }

  private void replace(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && isRead(call)) {
      code.getfield(
          call.owner().asSymbol(), call.name().stringValue(), call.typeSymbol().returnType());
    } else {
      code.with(element);
    }
  }

  private void open(ClassBuilder type, ClassElement element, String owner) {
    if (element instanceof FieldModel field
        && plain.contains(new Component(owner, field.fieldName().stringValue()))) {
      type.withField(
          field.fieldName(), field.fieldType(), ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL);
    } else {
      type.with(element);
    }
  }
}
