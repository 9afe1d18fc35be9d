package dev.chiaro.internal.cli;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.io.IOException;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The build step that rewrites pattern switches, and records' {@code equals} and {@code hashCode},
 * as plain methods. The JVM generates classes for each of those when it first runs, which its
 * start-up cache cannot spare it, and which is a fifth of a short command's time.
 */
public final class Prelinker {
  private static final String PREFIX = "prelinked$";
  private static final Pattern COMPILER =
      Pattern.compile("dev/chiaro/internal/(frontend|lowering|ir|passes|x86)/");

  private final ClassModel model;
  private final List<InvokeDynamicInstruction> sites = new ArrayList<>();

  private Prelinker(ClassModel model) {
    this.model = model;
  }

  /**
   * Rewrites Chiaro's classes in the jar that the argument names. They must be on the class path.
   */
  public static void main(String[] arguments) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("dev/chiaro"));
        Stream<Path> old = Files.list(jar.getPath("picocli"))) {
      for (Path file : old.filter(each -> each.toString().endsWith(".class")).toList()) {
        Files.write(file, withStackMaps(Files.readAllBytes(file)));
      }
      List<Path> own = files.filter(each -> each.toString().endsWith(".class")).toList();
      AccessorInliner accessors = new AccessorInliner();
      for (Path file : own) {
        if (COMPILER.matcher(file.toString()).lookingAt()) {
          accessors.learn(Files.readAllBytes(file));
        }
      }
      for (Path file : own) {
        Files.write(file, accessors.inline(prelink(Files.readAllBytes(file))));
      }
    }
  }

  /**
   * The start-up cache leaves out classes that are too old to have stack maps, as picocli's are.
   */
  private static byte[] withStackMaps(byte[] classFile) {
    ClassTransform newer =
        (type, element) ->
            type.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                    : element);
    ClassFile files =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ConstantPoolSharingOption.NEW_POOL);
    return files.transformClass(
        files.parse(classFile),
        newer.andThen(ClassTransform.transformingMethodBodies(CodeBuilder::with)));
  }

  public static byte[] prelink(byte[] classFile) {
    Prelinker linker = new Prelinker(ClassFile.of().parse(classFile));
    ClassTransform calls =
        ClassTransform.transformingMethodBodies(
            method ->
                method.code().stream()
                    .flatMap(code -> code.elementStream())
                    .anyMatch(Prelinker::isKnown),
            linker::replace);
    return ClassFile.of()
        .transformClass(linker.model, calls.andThen(ClassTransform.endHandler(linker::addMethods)));
  }

  private static boolean isKnown(CodeElement element) {
    return element instanceof InvokeDynamicInstruction site
        && switch (site.bootstrapMethod().owner().displayName()) {
          case "SwitchBootstraps" ->
              site.name().equalsString("typeSwitch")
                  && site.bootstrapArgs().stream()
                      .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
          case "ObjectMethods" -> !site.name().equalsString("toString");
          default -> false;
        };
  }

  private void replace(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeDynamicInstruction site && isKnown(site)) {
      code.invokestatic(
          model.thisClass().asSymbol(),
          PREFIX + sites.size(),
          site.typeSymbol(),
          model.flags().has(AccessFlag.INTERFACE));
      sites.add(site);
    } else {
      code.with(element);
    }
  }

  private void addMethods(ClassBuilder type) {
    for (int index = 0; index < sites.size(); index++) {
      InvokeDynamicInstruction site = sites.get(index);
      type.withMethodBody(
          PREFIX + index,
          site.typeSymbol(),
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC,
          code -> {
            switch (site.name().stringValue()) {
              case "equals" -> equality(code, fields(site));
              case "hashCode" -> hash(code, fields(site));
              default -> typeSwitch(code, site.bootstrapArgs());
            }
          });
    }
  }

  /** The first label from the second argument on that the first is an instance of; -1 for null. */
  private static void typeSwitch(CodeBuilder code, List<ConstantDesc> labels) {
    Label present = code.newLabel();
    code.aload(0).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
    for (int index = 0; index < labels.size(); index++) {
      Label next = code.newLabel();
      code.aload(0).instanceOf((ClassDesc) labels.get(index)).ifeq(next);
      code.iload(1).loadConstant(index).if_icmpgt(next);
      code.loadConstant(index).ireturn().labelBinding(next);
    }
    code.loadConstant(labels.size()).ireturn();
  }

  private void equality(CodeBuilder code, List<DirectMethodHandleDesc> fields) {
    ClassDesc self = model.thisClass().asSymbol();
    Label different = code.newLabel();
    code.aload(1).instanceOf(self).ifeq(different);
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.aload(0).getfield(self, field.methodName(), type);
      code.aload(1).checkcast(self).getfield(self, field.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(helper(type), "compare", MethodTypeDesc.of(CD_int, type, type))
            .ifne(different);
      } else {
        code.invokestatic(
                helper(type), "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
            .ifeq(different);
      }
    }
    code.iconst_1().ireturn().labelBinding(different).iconst_0().ireturn();
  }

  private void hash(CodeBuilder code, List<DirectMethodHandleDesc> fields) {
    code.iconst_0();
    for (DirectMethodHandleDesc field : fields) {
      ClassDesc type = field.invocationType().returnType();
      code.loadConstant(31)
          .imul()
          .aload(0)
          .getfield(model.thisClass().asSymbol(), field.methodName(), type);
      code.invokestatic(
              helper(type),
              "hashCode",
              MethodTypeDesc.of(CD_int, type.isPrimitive() ? type : CD_Object))
          .iadd();
    }
    code.ireturn();
  }

  /** The record's class and the names of its components come before their getters. */
  private static List<DirectMethodHandleDesc> fields(InvokeDynamicInstruction site) {
    return site.bootstrapArgs().stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
  }

  /** The class with the static methods that compare and hash a type. */
  private static ClassDesc helper(ClassDesc type) {
    return type.isPrimitive()
        ? ClassDesc.of(
            MethodType.methodType(Class.forPrimitiveName(type.displayName()))
                .wrap()
                .returnType()
                .getName())
        : ClassDesc.of(Objects.class.getName());
  }
}
