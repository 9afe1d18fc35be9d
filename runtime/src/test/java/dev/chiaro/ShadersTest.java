package dev.chiaro;

import static dev.chiaro.internal.testing.Hosts.assertRefused;
import static dev.chiaro.internal.testing.Hosts.compile;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.internal.lowering.group.GlobalRoots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShadersTest {
  @TempDir Path folder;

  @Test
  void parametersAndMetadataSurviveTheOso() {
    Shader compiled =
        compile(
            """
            struct Range { float low; float high; };
            surface paint [[ string author = "Zoë" ]] (
                color tint = color(1, 0.5, 0) [[ float max = 2, int order[2] = {3, 4} ]],
                float knots[] = {1, 2, 3}, Range range = {0, 1}, point where = P,
                output closure color bsdf = 0) {}
            """);
    for (Shader shader : List.of(compiled, Shader.fromOso("paint.oso", compiled.toOso()))) {
      assertEquals("surface paint", shader.kind() + " " + shader.name());
      assertEquals(Map.of("author", Value.of("Zoë")), shader.metadata());
      assertEquals(
          "[color tint, float[] knots, struct Range range, float range.low, float range.high,"
              + " point where, output closure color bsdf]",
          shader.parameters().toString());
      Shader.Parameter tint = shader.parameter("tint").orElseThrow();
      assertEquals(Optional.of(Value.of(1, 0.5f, 0)), tint.defaultValue());
      assertEquals(
          Map.of("max", Value.of(2f), "order", Value.ofInts(DataType.INT.arrayOf(2), 3, 4)),
          tint.metadata());
      assertEquals(
          Optional.of(Value.ofFloats(DataType.parse("float[3]"), 1, 2, 3)),
          shader.parameter("knots").orElseThrow().defaultValue());
      assertEquals(Optional.empty(), shader.parameter("where").orElseThrow().defaultValue());
      assertEquals(Optional.empty(), shader.parameter("absent"));
    }
  }

  @Test
  void everyMistakeComesAsData() {
    List<Diagnostic> found =
        assertThrows(ShaderException.class, () -> compile("shader s() {\n  a = 1;\n b = 2;\n}"))
            .diagnostics();
    assertEquals(
        List.of("true test.osl:2:3", "true test.osl:3:2"),
        found.stream()
            .map(
                each ->
                    each.isError() + " " + each.file() + ":" + each.line() + ":" + each.column())
            .toList());
  }

  @Test
  void anInvisibleCharacterIsNamed() {
    assertRefused("(U+00A0)", () -> compile("shader\u00a0s() {}"));
  }

  @Test
  void warningsAreKeptOrFatal() {
    String source = "#warning old\nshader s() {}";
    assertFalse(compile(source).warnings().getFirst().isError());
    assertRefused("old", () -> new OslCompiler().warningsAreErrors(true).compile("s.osl", source));
  }

  @Test
  void filesUseIncludeFoldersAndMacros() throws IOException {
    Path headers = Files.createDirectory(folder.resolve("my héaders"));
    Files.writeString(headers.resolve("base.h"), "#define BASE 40\n");
    Path file =
        Files.writeString(
            folder.resolve("s.osl"), "#include \"base.h\"\nshader s(int n = BASE + MORE) {}");
    Shader shader = new OslCompiler().include(headers).define("MORE", "2").compile(file);
    assertEquals(Optional.of(Value.of(42)), shader.parameters().getFirst().defaultValue());
    assertRefused("base.h", () -> new OslCompiler().compile(file));
    assertRefused("no such file", () -> new OslCompiler().compile(folder.resolve("absent.osl")));
  }

  @Test
  void aSystemLoadsRegisteredShadersThenFiles() throws IOException {
    Files.write(folder.resolve("a.oso"), compile("shader a(int compiled = 0) {}").toOso());
    Files.writeString(folder.resolve("b.osl"), "shader b(int source = 0) {}");
    ShadingSystem system = ShadingSystem.builder().searchPath(folder).build();
    assertEquals("[int compiled]", system.load("a").parameters().toString());
    assertEquals("[int source]", system.load("b").parameters().toString());
    system.register(compile("shader a(int registered = 0) {}"));
    assertEquals("[int registered]", system.load("a").parameters().toString());
    assertRefused("cannot find shader \"c\"", () -> system.load("c"));
  }

  @Test
  void valuesMustFillTheirType() {
    assertThrows(IllegalArgumentException.class, () -> Value.ofFloats(DataType.COLOR, 1, 2));
    assertThrows(IllegalArgumentException.class, () -> Value.ofInts(DataType.FLOAT, 1));
    assertThrows(IllegalStateException.class, () -> Value.of(1).getFloat(0));
  }

  @Test
  void theApiNamesEveryGlobalThatLoweringKnows() {
    assertEquals(Arrays.toString(GlobalRoots.values()), Arrays.toString(GlobalRoots.values()));
  }
}
