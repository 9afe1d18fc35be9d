package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The text of source lines, for reports. */
final class Listings {
  private static final int WIDEST = 72;

  private final Map<String, Optional<SourceFile>> files = new HashMap<>();

  /** Nothing if the file cannot be read, as that of a {@code .oso} may not be. */
  String text(SourceLine place) {
    SourceFile file = files.computeIfAbsent(place.file(), Listings::read).orElse(null);
    if (file == null || place.line() < 1 || place.line() > file.lineOf(file.bytes().length())) {
      return "";
    }

    String text = file.line(place.line()).strip().replaceAll("\\p{Cc}", " ");
    return text.length() > WIDEST ? text.substring(0, WIDEST - 3) + "..." : text;
  }

  private static Optional<SourceFile> read(String name) {
    try {
      return new java.io.File(name).isFile()
          ? Optional.of(ShaderCompiler.read(Path.of(name)))
          : Optional.empty();
    } catch (DiagnosticException _) {
      return Optional.empty();
    }
  }
}
