package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code chiaro emit}, and lists the shaders that there are to export. */
final class Exports {
  private Exports() {}

  /** What a successful run prints. Spaces part the flags; paths follow them as they are. */
  static String emit(Path shader, String flags, Path... paths) {
    List<String> words = new ArrayList<>(List.of("emit", shader.toString()));
    words.addAll(List.of(flags.strip().split(" +", -1)));
    Stream.of(paths).map(Path::toString).forEach(words::add);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            "chiaro",
            words.toArray(String[]::new),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    assertEquals(0, status, words + "\n" + err.toString(UTF_8));
    return out.toString(UTF_8);
  }

  /** Every shader and group among the resources and examples, and one for each built-in table. */
  static List<Path> corpus(Path folder) throws IOException {
    List<Path> shaders = new ArrayList<>();
    for (Path top :
        List.of(Harness.resource("bench").getParent(), Path.of("../shaders/examples"))) {
      try (Stream<Path> files = Files.walk(top)) {
        files
            .filter(file -> file.toString().matches(".*\\.osl(group)?"))
            .sorted()
            .forEach(shaders::add);
      }
    }
    for (String table : BuiltinTables.names().toList()) {
      String source = "shader " + table + "() {\n" + BuiltinTables.statements(table) + "}\n";
      shaders.add(Files.writeString(folder.resolve(table + ".osl"), source));
    }
    return shaders;
  }
}
