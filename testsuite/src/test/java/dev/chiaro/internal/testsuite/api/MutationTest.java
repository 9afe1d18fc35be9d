package dev.chiaro.internal.testsuite.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testsuite.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Garbled input gets a diagnostic with its place, or else shades alike on both back ends. {@code
 * -Dchiaro.mutations=N} runs more.
 */
class MutationTest {
  private static final int RUNS = Integer.getInteger("chiaro.mutations", 150);
  private static final int POINTS = 5;

  private static final Path SERVICES = Harness.resource("mutation/services.osl");

  static Stream<Path> sources() {
    return Stream.of(Path.of("../osl-frontend/src/test/resources/everything.osl"), SERVICES);
  }

  @ParameterizedTest
  @MethodSource("sources")
  void source(Path file) throws IOException {
    fuzz(
        Files.readString(file),
        (system, text) -> {
          Shader shader = Hosts.compile(text);
          Shader read = assertDoesNotThrow(() -> Shader.fromOso("own.oso", shader.toOso()));
          assertArrayEquals(shader.toOso(), read.toOso());
          return system.newGroup("test").layer("main", read);
        });
  }

  @ParameterizedTest
  @MethodSource("sources")
  void oso(Path file) throws IOException {
    String oso = new String(Hosts.compile(Files.readString(file)).toOso(), ISO_8859_1);
    // Edits of the hints, which are most of the text, change little.
    String bare = oso.replaceAll("%(read|write|argderivs)\\{[^}]*}", "");
    fuzz(
        bare,
        (system, text) ->
            system
                .newGroup("test")
                .layer("main", Shader.fromOso("test.oso", text.getBytes(ISO_8859_1))));
  }

  @Test
  void group() throws IOException {
    Shader services = Hosts.compile(Files.readString(SERVICES));
    fuzz(
        Files.readString(Harness.resource("mutation/services.oslgroup")),
        (system, text) -> {
          system.register(services);
          return system.newGroup("test").parse(text);
        });
  }

  private static void fuzz(
      String original, BiFunction<ShadingSystem, String, ShaderGroup.Builder> load) {
    Mutator mutator = new Mutator(original);
    int shaded = 0;
    List<AssertionError> faults = new ArrayList<>();
    for (int seed = 0; seed < RUNS; seed++) {
      String text = mutator.mutant(seed);
      try {
        shaded += check(system -> load.apply(system, text)) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        faults.add(new AssertionError("seed " + seed + ": " + e + "\n" + text, e));
      }
    }
    if (!faults.isEmpty()) {
      faults.stream().skip(1).forEach(faults.getFirst()::addSuppressed);
      throw faults.getFirst();
    }
    assertTrue(shaded > 0 && shaded < RUNS, shaded + " of " + RUNS + " were shaded");
  }

  /** Returns whether the input was shaded. */
  private static boolean check(Function<ShadingSystem, ShaderGroup.Builder> load) {
    List<List<String>> results = new ArrayList<>();
    boolean refused = false;
    for (Backend backend : List.of(Backend.SCALAR, Backend.WIDE, Backend.CUDA)) {
      ShaderGroup.Builder draft;
      try {
        draft = load.apply(Hosts.system(backend));
      } catch (ShaderException e) {
        assertTrue(
            e.diagnostics().stream().anyMatch(each -> each.isError() && each.line() > 0),
            e.getMessage());
        return false;
      }
      if (results.isEmpty() && isEndless(load.apply(Hosts.system(backend)))) {
        return false;
      }
      try {
        results.add(shade(draft, ShaderGroup.Builder::build));
      } catch (ShaderException e) {
        if (!e.getMessage().endsWith("cannot run on a GPU")) {
          results.add(List.of(e.getMessage()));
          refused = true;
        }
      }
    }
    results.forEach(result -> assertEquals(results.getFirst(), result));
    return !refused;
  }

  private static boolean isEndless(ShaderGroup.Builder draft) {
    try {
      shade(draft, StepBudget::build);
    } catch (StepBudget.Spent _) {
      return true;
    } catch (ShaderException | DiagnosticException _) {
      // It has ended, and the back ends must agree on why.
    }
    return false;
  }

  /** All that the group prints, and the floats and the closure that it gives. */
  private static List<String> shade(
      ShaderGroup.Builder draft, Function<ShaderGroup.Builder, ShaderGroup> compiler) {
    Map.Entry<String, Shader> last = draft.layers().lastEntry();
    List<String> colors =
        last == null
            ? List.of()
            : last.getValue().parameters().stream()
                .filter(parameter -> parameter.type().equals(DataType.COLOR))
                .map(Shader.Parameter::name)
                .toList();
    colors.forEach(name -> draft.output(last.getKey(), name));

    List<String> result = new ArrayList<>();
    int[] ci = new int[POINTS];
    float[] rgb = new float[3 * POINTS * colors.size()];
    ShadingContext context =
        compiler
            .apply(draft)
            .newContext(Hosts.NO_SERVICES)
            .input(Global.U, PointArray.of(Hosts.ramp(POINTS)))
            .input(Global.P, PointArray.interleaved(Hosts.ramp(3 * POINTS), 0, 3))
            .output(Global.CI, PointArray.of(ci))
            .onReport(report -> result.add(report.toString()));
    for (int i = 0; i < colors.size(); i++) {
      context.output(last.getKey(), colors.get(i), PointArray.interleaved(rgb, 3 * POINTS * i, 3));
    }

    context.shade(0, POINTS);
    result.add(Arrays.toString(rgb));
    for (int closure : ci) {
      context
          .closures()
          .walk(
              closure, (lobe, red, _, _) -> result.add(red + " " + context.closures().type(lobe)));
    }
    return result;
  }
}
