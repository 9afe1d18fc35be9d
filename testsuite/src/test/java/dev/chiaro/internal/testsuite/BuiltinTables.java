package dev.chiaro.internal.testsuite;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** The tables of {@code builtins}. A row is {@code type | expression | exact or close | values}. */
final class BuiltinTables {
  private BuiltinTables() {}

  static Stream<String> names() {
    return Stream.of(Harness.resource("builtins").toFile().list())
        .filter(name -> name.endsWith(".txt"))
        .map(name -> name.replace(".txt", ""))
        .sorted();
  }

  static List<String> rows(String table) throws IOException {
    return Files.readAllLines(Harness.resource("builtins/" + table + ".txt"));
  }

  /** Statements that print a line for each row. */
  static String statements(String table) throws IOException {
    StringBuilder code = new StringBuilder("float s = u, t = v;\n");
    code.append(Files.readString(Harness.resource("builtins/operands.h")));
    for (String row : rows(table)) {
      String[] cells = row.split(" \\| ", -1);
      code.append("{ %s r = %s; printf(\"%%.9g\\n\", r); }\n".formatted(cells[0], cells[1]));
    }
    return code.toString();
  }
}
