package dev.chiaro.internal.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.passes.manager.Instrumentation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Text in, text out. The first line of each {@code NAME.ir} names a pipeline, and {@code NAME.out}
 * is what that must print. The property {@code chiaro.update} rewrites those files. Inputs have
 * typed pointers, and are also run with opaque ones.
 */
class PassFilesTest {
  private static final Path FOLDER = Path.of("src/test/resources/passes");

  static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(FOLDER)) {
      return all.filter(file -> file.toString().endsWith(".ir")).sorted().toList();
    }
  }

  static List<Path> scalarFiles() throws IOException {
    return files().stream()
        .filter(file -> !file.getFileName().toString().startsWith("widen"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("files")
  void printsTheExpectedTextInBothPointerModes(Path file) throws IOException {
    String text = Files.readString(file);
    Path expected = Path.of(file.toString().replaceFirst("\\.ir$", ".out"));
    String typed = IrPrinter.print(transformed(file, text));
    if (Boolean.getBoolean("chiaro.update")) {
      Files.writeString(expected, typed);
    }
    assertEquals(Files.readString(expected), typed);
    assertEquals(opaque(typed), IrPrinter.print(transformed(file, opaque(text))));
  }

  /** The expected text is only as good as its last review, so the interpreter checks it too. */
  @ParameterizedTest
  @MethodSource("scalarFiles")
  void keepsWhatTheModuleDoes(Path file) throws IOException {
    String text = Files.readString(file);
    IrModule before = IrParser.parse(file.toString(), text);
    IrModule after = transformed(file, text);
    if (text.contains(" dx ") || text.contains(" dy ")) {
      Pipeline.ofLevel(0).run(before, null);
    }
    assertEquals(trace(before), trace(after));
  }

  @Test
  void everyPassHasAFile() throws IOException {
    Set<String> tested = new HashSet<>();
    for (Path file : files()) {
      tested.addAll(List.of(pipeline(Files.readString(file)).split("[,<()]", -1)));
    }
    assertEquals(
        List.of(),
        PassRegistry.describe()
            .lines()
            .map(line -> line.split("[ <]", 2)[0])
            .filter(name -> !tested.contains(name))
            .toList());
  }

  private static String pipeline(String text) {
    return text.lines().findFirst().orElseThrow().replace("; passes: ", "");
  }

  private static IrModule transformed(Path file, String text) {
    IrModule module = IrParser.parse(file.toString(), text);
    Pipeline.parse(pipeline(text)).run(module, null, Instrumentation.verifyEach());
    return module;
  }

  private static String opaque(String typed) {
    return typed
        .replace("pointers typed", "pointers opaque")
        .replaceAll("ptr\\((\\w+), [^)]*\\)", "ptr($1)");
  }

  /** The calls of externals and the outputs, for eight points. */
  static List<String> trace(IrModule module) {
    List<String> events = new ArrayList<>();
    Executor executor =
        new Interpreter()
            .compile(module)
            .newExecutor(
                extern ->
                    (point, arguments, results) -> {
                      Arrays.fill(results, point);
                      if (extern.effect() == Extern.Effect.WRITES) {
                        events.add(point + extern.name() + Arrays.toString(arguments));
                      }
                    },
                new CancelFlag());
    Columns columns = executor.columns();
    for (Root root : columns.roots()) {
      for (int point = 0; point < 8 && root.space() != Space.OUTPUT; point++) {
        int bits =
            root.layout() == Type.Scalar.FLOAT
                ? Float.floatToIntBits(point * 0.375f - 0.5f)
                : point % 4;
        columns.setBits(root.name(), 0, point, bits);
      }
    }
    executor.run(8);
    for (Root root : columns.roots()) {
      for (int point = 0; point < 8 && root.space() == Space.OUTPUT; point++) {
        events.add(point + root.name() + Float.intBitsToFloat(columns.bits(root.name(), 0, point)));
      }
    }
    return events;
  }
}
