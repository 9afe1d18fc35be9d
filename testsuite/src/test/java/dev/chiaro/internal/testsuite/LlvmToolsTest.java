package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testing.Tools;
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
    Path llc = Tools.packaged("llc-19");
    String flags = "--name test --pointers opaque --target ";
    String ptx = Tools.run(llc, "-O0", "-o", "-", export(shader, flags + "nvptx"));
    assertTrue(ptx.contains(".entry test_shade"));
    String gcn = Tools.run(llc, "-O1", "-mcpu=gfx900", "-o", "-", export(shader, flags + "amdgpu"));
    assertTrue(gcn.contains("amdhsa_kernel test_shade"));
  }

  @ParameterizedTest
  @CsvSource({"llc-14, typed", "llc-16, opaque", "llc-19, opaque"})
  void eachLlcCompilesWideKernelsForItsDefaultProcessors(String version, String pointers) {
    Path llc = Tools.packaged(version);
    Path shader = Harness.resource("export/indexed.osl");
    String flags = "--wide 4 --pointers " + pointers + " --target ";
    String ptx = Tools.run(llc, "-o", "-", export(shader, flags + "nvptx"));
    assertTrue(ptx.contains("st.global"));
    assertFalse(ptx.contains("fma."), "nothing may be contracted");
    String gcn = Tools.run(llc, "-o", "-", export(shader, flags + "amdgpu"));
    assertTrue(gcn.contains("amdhsa_kernel indexed_shade"));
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
      String text = Files.readString(ptx);
      assertTrue(text.contains(".entry test_shade"), shader.toString());
      assertFalse(text.contains(".approx") || text.contains(".ftz"), shader.toString());
    }
  }
}
