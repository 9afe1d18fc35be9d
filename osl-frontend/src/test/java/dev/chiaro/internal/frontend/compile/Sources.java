package dev.chiaro.internal.frontend.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** Compiles text as the file {@code test.osl}. */
public final class Sources {
  private Sources() {}

  public static SourceFile file(String text) {
    return new SourceFile("test.osl", ByteString.of(text));
  }

  public static String resource(String name) {
    try (InputStream in = Sources.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Master compile(String text) {
    return ShaderCompiler.compile(file(text), CompileOptions.DEFAULT).result();
  }

  static DiagnosticException failure(String text) {
    return assertThrows(DiagnosticException.class, () -> compile(text));
  }

  /** Returns each op as its name, its arguments' names and its access letters. */
  public static List<String> listing(Master master) {
    return master.ops().stream()
        .map(
            op ->
                op.args().stream()
                    .map(arg -> master.symbol(arg).name())
                    .collect(Collectors.joining(" ", op.name() + " ", " " + op.argrw())))
        .toList();
  }
}
