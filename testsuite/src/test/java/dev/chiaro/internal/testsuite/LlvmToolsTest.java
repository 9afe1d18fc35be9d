package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Real LLVM and libNVVM take the export of every shader. */
class LlvmToolsTest {
  @TempDir static Path tables;
  @TempDir Path folder;

  static List<Path> shaders() throws IOException {
    return Exports.corpus(tables);
  }

  private Path export(Path shader, String flags) {
    Path file = folder.resolve("export.ll");
    Exports.emit(shader, "--format llvm " + flags + " -o", file);
    return file;
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void llvm14VerifiesTypedText(Path shader) {
    Path opt = Tools.packaged("opt-14");
    for (String width : List.of("", "--wide 8")) {
      Path file = export(shader, "--pointers typed " + width);
      assertEquals("", Tools.run(opt, "-verify", "-disable-output", file));
    }
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void llvm16And19VerifyOpaqueText(Path shader) throws IOException {
    List<Path> versions = List.of(Tools.packaged("opt-16"), Tools.packaged("opt-19"));
    for (String width : List.of("", "--wide 8")) {
      Path file = export(shader, "--pointers opaque " + width);
      // These versions would read typed pointers too.
      assertFalse(Files.readString(file).replaceAll("(?m)^;.*", "").contains("*"));
      for (Path opt : versions) {
        assertEquals("", Tools.run(opt, "-passes=verify", "-disable-output", file));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("shaders")
  void llcCompilesForBothGpus(Path shader) {
    assertTrue(
        assembly(19, shader, "--pointers opaque --target nvptx").contains(".entry test_shade"));
    assertTrue(
        assembly(19, shader, "--pointers opaque --target amdgpu")
            .contains("amdhsa_kernel test_shade"));
  }

  @ParameterizedTest
  @CsvSource({"14, typed", "16, opaque", "19, opaque"})
  void eachLlcCompilesWideKernels(int version, String pointers) {
    Path shader = Harness.resource("export/indexed.osl");
    String flags = "--wide 4 --pointers " + pointers + " --target ";
    assertTrue(assembly(version, shader, flags + "nvptx").contains("st.global"));
    assertTrue(assembly(version, shader, flags + "amdgpu").contains("amdhsa_kernel test_shade"));
  }

  private String assembly(int version, Path shader, String flags) {
    Path llc = Tools.packaged("llc-" + version);
    return Tools.run(llc, "-O1", "-o", "-", export(shader, "--name test " + flags));
  }

  @Test
  void libNvvmCompilesTypedText() throws IOException {
    Path library = Tools.cuda("nvvm/lib64/libnvvm.so", "lib64/libnvvm.so");
    Path include = Tools.cuda("nvvm/include/nvvm.h", "include/nvvm.h").getParent();
    Path nvvm = folder.resolve("nvvm");
    Tools.run(
        Tools.packaged("clang-19"),
        "-I" + include,
        Harness.resource("export/nvvm.c"),
        library,
        "-Wl,-rpath," + library.getParent(),
        "-o",
        nvvm);
    Path ptx = folder.resolve("export.ptx");
    for (Path shader : shaders()) {
      Tools.run(nvvm, export(shader, "--name test --pointers typed --target nvptx"), ptx);
      assertTrue(Files.readString(ptx).contains(".entry test_shade"), shader.toString());
    }
  }
}
