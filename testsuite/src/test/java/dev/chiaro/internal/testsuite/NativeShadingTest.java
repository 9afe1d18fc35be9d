package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.lowering.strings.FarmHash;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** C and C++ programs link exports with no JVM, and get the scalar back end's bits. */
class NativeShadingTest {
  /** The size of the grid of {@code grid.c}. */
  private static final int WIDTH = 23;

  private static final int HEIGHT = 13;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "bench/blobs.osl, opaque, 0",
    "bench/blobs.osl, typed, 8",
    "bench/clouds.osl, typed, 0",
    "bench/hammered.osl, opaque, 0",
    "bench/cobbles.osl, opaque, 4",
    "bench/network.oslgroup, opaque, 0",
    "export/indexed.osl, opaque, 0",
    "export/indexed.osl, opaque, 8",
    "export/indexed.osl, typed, 3",
    "export/indexed.osl, opaque, 64"
  })
  void aGridHasTheSameBits(String name, String pointers, int lanes) {
    Path shader = Harness.resource(name);
    String expected = onTheJvm(shader);
    assertTrue(expected.lines().distinct().count() > 20, "the picture must not be flat");
    assertEquals(expected, natively(shader, "--pointers " + pointers, lanes));
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("chiaro.nativePrograms", 8));
  }

  /** The property {@code chiaro.nativePrograms} makes a longer run. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomShaderHasTheSameBits(long seed) throws IOException {
    Path shader = Files.writeString(folder.resolve("random.osl"), RandomShader.source(seed));
    assertEquals(onTheJvm(shader), natively(shader, "-O" + seed / 2 % 4, seed % 2 == 0 ? 0 : 4));
  }

  @Test
  void aRendererSuppliesServicesParametersAndMasksAndCancels() {
    Path shader = Harness.resource("export/material.osl");
    Path one = export(shader, "one", "");
    Path four = export(shader, "four", "--wide 4");
    assertEquals(
        """
        0 asks for float height (ssis:ifff)
        10 0.25 2, 1 0, 100, caf\u00e9 "??/" */
        0 asks for float absent (ssis:ifff)
        2 asks for float height (ssis:ifff)
        3 asks for float height (ssis:ifff)
        -1 0 5, 0 1, 100, plain
        77 0 0, 0 0, 0,\s
        12 0.25 5, 1 1, 102, plain
        13 0.25 5, 1 1, 103, plain
        0 asks for float height (ssis:ifff)
        cancelled after 6
        """,
        buildAndRun(
            "-std=c++14",
            "-Wextra",
            "-pedantic",
            Harness.resource("export/renderer.cpp"),
            one,
            four));
  }

  private Path export(Path shader, String name, String flags) {
    Path header = folder.resolve(name + ".h");
    String code =
        Exports.emit(shader, flags + " --format llvm --name " + name + " --header", header);
    try {
      return Files.writeString(folder.resolve(name + ".ll"), code);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String natively(Path shader, String flags, int lanes) {
    Path code =
        export(shader, "test", flags + " --output Cout" + (lanes > 0 ? " --wide " + lanes : ""));
    return buildAndRun(
        lanes > 0 ? "-DLANES=" + lanes : "-ULANES",
        "-pthread",
        Harness.resource("export/grid.c"),
        code);
  }

  private String buildAndRun(Object... sources) {
    Path program = folder.resolve("program");
    List<Object> words = new ArrayList<>(List.of(sources));
    words.addAll(List.of("-O2", "-march=native", "-Wall", "-Werror", "-Wno-override-module"));
    words.addAll(List.of("-I", folder, "-lm", "-o", program));
    Tools.run(Tools.packaged("clang-19"), words.toArray());
    return Tools.run(program);
  }

  /** What {@code grid.c} must print. */
  private static String onTheJvm(Path shader) {
    IrModule module = IrParser.parse("test.ir", Exports.emit(shader, "--output Cout"));
    int[] digest = {0};
    Linker services =
        extern ->
            (_, arguments, _) -> {
              for (int i = 0; i < extern.parameters().size(); i++) {
                digest[0] = 31 * digest[0] + digested(extern.parameters().get(i), arguments[i]);
              }
            };
    Executor executor = new ScalarBackend().compile(module).newExecutor(services, new CancelFlag());
    Columns columns = executor.columns();
    String output =
        columns.roots().stream()
            .map(Root::name)
            .filter(name -> name.startsWith("output."))
            .findAny()
            .orElseThrow();
    StringBuilder text = new StringBuilder();
    for (int y = 0; y < HEIGHT; y++) {
      for (int x = 0; x < WIDTH; x++) {
        set(columns, (x + 0.5f) / WIDTH, "u", "P.x");
        set(columns, (y + 0.5f) / HEIGHT, "v", "P.y");
        set(columns, 1f / WIDTH, "u.dx", "P.x.dx");
        set(columns, 1f / HEIGHT, "v.dy", "P.y.dy");
        set(columns, 1, "P.z", "N.z");
        digest[0] = 0;
        executor.run(1);
        for (int channel = 0; channel < 3; channel++) {
          text.append(
              "%08x ".formatted(Float.floatToIntBits(columns.floats(output, channel).get(0))));
        }
        text.append("%08x\n".formatted(digest[0]));
      }
    }
    return text.toString();
  }

  private static int digested(Scalar type, int bits) {
    return switch (type) {
      case BOOL, INT -> bits;
      case FLOAT -> Float.floatToIntBits(Float.intBitsToFloat(bits));
      case STRING -> (int) FarmHash.of(Strings.get(bits));
    };
  }

  private static void set(Columns columns, float value, String... roots) {
    Stream.of(roots).filter(columns::has).forEach(root -> columns.floats(root, 0).put(0, value));
  }
}
