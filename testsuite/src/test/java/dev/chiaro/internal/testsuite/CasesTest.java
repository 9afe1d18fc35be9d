package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder of {@code cases} holds a shader, its arguments, and how the output must end. */
@Tag("gpu")
class CasesTest {
  static Stream<String> cases() {
    return Stream.of(Harness.resource("cases").toFile().listFiles()).map(File::getName).sorted();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void printsTheRightValues(String name, @TempDir Path folder) throws IOException {
    Path source = Harness.resource("cases/" + name);
    String printed =
        new Harness(folder)
            .add(Files.readString(source.resolve("test.osl")))
            .shade(Files.readString(source.resolve("arguments")));
    assertTrue(printed.endsWith(Files.readString(source.resolve("expected.txt")).strip()), printed);
  }
}
