package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.testing.Tools;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChiaroEmitTest {
  private static final Path INDEXED = Harness.resource("export/indexed.osl");

  @TempDir Path folder;

  @Test
  void wideTextUsesVectorsAndMaskedIntrinsics() {
    String typed = Exports.emit(INDEXED, "--format llvm --wide 8 --pointers typed");
    String opaque = Exports.emit(INDEXED, "--format llvm --wide 8 --pointers opaque");
    for (String name : List.of("gather.v8f32.v8p0", "scatter.v8f32.v8p0")) {
      assertTrue(typed.contains("@llvm.masked." + name + "f32("), name);
      assertTrue(opaque.contains("@llvm.masked." + name + "("), name);
    }
    assertTrue(opaque.contains("@llvm.masked.store.v8f32.p0(<8 x float>"));
  }

  @ParameterizedTest
  @CsvSource({
    "nvptx, nvptx64-nvidia-cuda, 1, ''",
    "amdgpu, amdgcn-amd-amdhsa, 4, ', addrspace(5)'"
  })
  void gpuTextHasItsAddressSpaces(String target, String triple, int tables, String stack) {
    String text = Exports.emit(INDEXED, "--format llvm --pointers opaque --target " + target);
    assertTrue(text.contains("target triple = \"" + triple + "\""));
    assertTrue(text.contains("@indexed_shade(ptr addrspace(1) noalias %uniforms"));
    assertTrue(text.contains("addrspace(" + tables + ") constant [12 x float]"));
    assertTrue(text.contains("alloca [20 x float], align 4" + stack + "\n"));
  }

  @Test
  void parametersOutputsAndLevelsShapeTheCode() throws IOException {
    Path shader =
        Files.writeString(
            folder.resolve("two.osl"),
            """
            shader two(float k = 1, output float a = 0, output float b = 0) {
              for (int i = 0; i < 3; ++i) a += k * u;
              b = v;
            }
            """);
    String whole = Exports.emit(shader, "--param k=2.5");
    assertTrue(whole.contains("2.5") && whole.contains("@v") && !whole.contains("loop"), whole);
    assertFalse(Exports.emit(shader, "--output a").contains("@v"));
    assertTrue(Exports.emit(shader, "-O0").contains("loop"));
  }

  @Test
  void anyNamesGiveAHeaderThatCAndCppRead() throws IOException {
    Files.writeString(
        folder.resolve("odd.osl"),
        """
        struct pair { float x; string y; };
        shader odd(
            float huge[2] = { 1e38, 0 } [[int interactive = 1]],
            output pair p = { 1, "\\n*/ \\"" },
            output float p_x = 2, output float auto = 3, output float _Bool = 4, output float P_ = 5)
        { P = huge[1]; }
        """);
    Path group =
        Files.writeString(
            folder.resolve("3 cakes *.oslgroup"),
            """
            param float[2] huge inf -1 [[int interactive=1]];
            shader odd first;
            shader odd last;
            """);
    Path header = folder.resolve("odd.h");
    Path code = folder.resolve("odd.ll");
    Files.writeString(code, Exports.emit(group, "--format llvm --header", header));
    Path use =
        Files.writeString(
            folder.resolve("use.c"),
            """
            #include "odd.h"
            #include "odd.h"
            float sum(const _3_cakes___outputs *out) {
              return out->p_x + out->p_x_ + out->auto_ + out->v_Bool + out->P[2] + out->P_
                  + _3_cakes___defaults.huge[0] + _3_cakes___defaults.first_huge[0];
            }
            """);
    for (String language : List.of("c", "c++")) {
      Path clang = Tools.packaged("clang-19");
      assertEquals(
          "", Tools.run(clang, "-fsyntax-only", "-Wall", "-pedantic", "-x", language, use));
    }
    assertEquals(
        "", Tools.run(Tools.packaged("opt-19"), "-passes=verify", "-disable-output", code));
  }

  @Test
  void bytecodeIsListedOrPackedAsAJar() throws IOException {
    assertTrue(Exports.emit(INDEXED, "--format bytecode").contains("opcode: FMUL"));
    Path file = folder.resolve("shader.jar");
    Exports.emit(INDEXED, "--format bytecode -o", file);
    try (ZipFile jar = new ZipFile(file.toFile())) {
      assertTrue(jar.size() >= 2);
      for (ZipEntry entry : Collections.list(jar.entries())) {
        assertEquals(List.of(), ClassFile.of().verify(jar.getInputStream(entry).readAllBytes()));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --format llvm --wide 65 | --wide takes 1 to 64 lanes, not 65
          --wide 0 | --wide takes 1 to 4096 lanes, not 0
          --format bytecode --wide 8 | --wide needs --format ir or llvm
          --target nvptx | --target nvptx needs --format llvm
          --format llvm --target optix | --target optix needs --format ptx
          --format ptx --header a.h | --header needs --format llvm
          --format llvm --name a-b | --name needs a C identifier, not 'a-b'
          --format llvm --header OUT | cannot write the header to
          --format llvm --header OUT/h | cannot write
          -O4 | the level must be 0 to 3, or 10 to 13, not 4
          --output nothing | no parameter is called 'nothing'
          --pointers fat | Invalid value for option '--pointers'
          """)
  void aMistakeIsNamedAndLeavesTheOldFile(String flags, String message) throws IOException {
    Path out = Files.writeString(folder.resolve("out"), "old");
    List<String> words = new ArrayList<>(List.of("emit", INDEXED.toString(), "-o", out.toString()));
    Stream.of(flags.split(" ", -1)).forEach(word -> words.add(word.replace("OUT", out.toString())));
    Result result = Harness.command("chiaro", words.toArray(String[]::new));
    assertTrue(
        result.status() != 0 && result.text().startsWith("error: " + message), result.text());
    assertEquals("old", Files.readString(out));
  }

  @Test
  void aRendererServesImagesOnlyIfItAsksTo() {
    Path shader = Harness.resource("bench/decals.osl");
    String plain = Exports.emit(shader, "--format llvm");
    assertTrue(plain.contains("@chiaro_missing_image(") && !plain.contains("@chiaro_texture("));
    String served = Exports.emit(shader, "--format llvm --textures");
    assertTrue(served.contains("@chiaro_texture(") && !served.contains("@chiaro_missing_image("));
    assertFalse((plain + served).contains("@chiaro_image_"));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MATRIX_AT") // Exported code has no points.
  void theManualDescribesEachService(ServiceOp service) throws IOException {
    String name = "`" + service.name().toLowerCase(Locale.ROOT) + "`";
    assertTrue(Files.readString(Path.of("../docs/export.md")).contains(name), name);
  }
}
