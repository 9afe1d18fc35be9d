package dev.chiaro.internal.lowering.library;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.chiaro.internal.frontend.compile.LibraryCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.lowering.op.Library;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The build step that makes {@link Library#TEXT_CLASS}. */
public final class LibraryBuilder {

  private LibraryBuilder() {}

  /** Takes the library's main file, and the root of the folder of classes to write into. */
  public static void main(String[] arguments) throws IOException {
    SourceFile source = SourceFile.read(Path.of(arguments[0]), 1);
    List<String> pieces =
        new LibraryLowering(LibraryCompiler.compile(source, List.of()), true).pieces();
    Path file = Path.of(arguments[1], Library.TEXT_CLASS.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, classOf(pieces));
  }

  private static byte[] classOf(List<String> pieces) {
    return ClassFile.of()
        .build(
            ClassDesc.of(Library.TEXT_CLASS),
            type ->
                type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SYNTHETIC)
                    .withInterfaceSymbols(ClassDesc.of(IntFunction.class.getName()))
                    .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
                    .withMethodBody(
                        "apply",
                        MethodTypeDesc.of(CD_Object, CD_int),
                        ClassFile.ACC_PUBLIC,
                        code -> choose(code, pieces)));
  }

  private static void choose(CodeBuilder code, List<String> pieces) {
    List<SwitchCase> cases = new ArrayList<>();
    for (int piece = 0; piece < pieces.size(); piece++) {
      cases.add(SwitchCase.of(piece, code.newLabel()));
    }
    code.iload(1).tableswitch(cases.getFirst().target(), cases);
    for (SwitchCase chosen : cases) {
      code.labelBinding(chosen.target()).loadConstant(pieces.get(chosen.caseValue())).areturn();
    }
  }
}
