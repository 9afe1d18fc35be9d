package dev.chiaro.internal.lowering.library;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.chiaro.internal.frontend.compile.LibraryCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.lowering.op.Library;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The build step that makes {@link Library#TEXT_CLASS}. */
public final class LibraryBuilder {
  /** A class file's constant holds at most 65,535 bytes, and the text is ASCII. */
  private static final int PIECE = 60_000;

  private LibraryBuilder() {}

  /** Takes the library's main file, and the root of the folder of classes to write into. */
  public static void main(String[] arguments) throws IOException {
    SourceFile source = SourceFile.read(Path.of(arguments[0]), 1);
    String text = new LibraryLowering(LibraryCompiler.compile(source, List.of())).text();
    Path file = Path.of(arguments[1], Library.TEXT_CLASS.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, supplierOf(text));
  }

  private static byte[] supplierOf(String text) {
    return ClassFile.of()
        .build(
            ClassDesc.of(Library.TEXT_CLASS),
            type ->
                type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SYNTHETIC)
                    .withInterfaceSymbols(ClassDesc.of(Supplier.class.getName()))
                    .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
                    .withMethodBody(
                        "get",
                        MethodTypeDesc.of(CD_Object),
                        ClassFile.ACC_PUBLIC,
                        code -> join(code, text)));
  }

  private static void join(CodeBuilder code, String text) {
    ClassDesc piece = ClassDesc.of(CharSequence.class.getName());
    int pieces = Math.ceilDiv(text.length(), PIECE);
    code.loadConstant("").loadConstant(pieces).anewarray(piece);
    for (int i = 0; i < pieces; i++) {
      code.dup()
          .loadConstant(i)
          .loadConstant(text.substring(i * PIECE, Math.min(text.length(), (i + 1) * PIECE)))
          .aastore();
    }
    code.invokestatic(CD_String, "join", MethodTypeDesc.of(CD_String, piece, piece.arrayType()))
        .areturn();
  }
}
