package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The open documents, each compiled on first need after any of them changes. For one thread. */
final class ProjectFolders {
  private final CompileOptions options;
  private final Map<String, Text> documents = new LinkedHashMap<>();
  private final Map<String, SourceAnalysis> analyses = new HashMap<>();

  ProjectFolders(CompileOptions options) {
    this.options = options;
  }

  CompileOptions options(CompileListener listener) {
    return options.withListener(listener);
  }

  void put(String uri, String text) {
    Path path = pathOf(uri);
    SourceFile source =
        new SourceFile(path == null ? "untitled.osl" : path.toString(), ByteString.of(text));
    documents.put(uri, new Text(uri, source));
    invalidate();
  }

  void remove(String uri) {
    documents.remove(uri);
    invalidate();
  }

  /** Any file may be included by any other, and compiling is quick, so nothing is kept. */
  void invalidate() {
    analyses.clear();
  }

  List<String> uris() {
    return List.copyOf(documents.keySet());
  }

  /** Null if the document is not open. */
  @Nullable SourceAnalysis analysis(String uri) {
    Text text = documents.get(uri);
    return text == null ? null : analyses.computeIfAbsent(uri, _ -> new SourceAnalysis(this, text));
  }

  /** The editor's text of a file, if it is open. */
  @Nullable Text openAt(Path path) {
    for (Text text : documents.values()) {
      Path own = pathOf(text.uri());
      try {
        if (own != null && Files.exists(own) && Files.isSameFile(own, path)) {
          return text;
        }
      } catch (IOException e) {
        throw new DiagnosticException("cannot read \"" + path + "\": " + e.getMessage());
      }
    }
    return null;
  }

  /** Null for a document that is no local file, such as one that was never saved. */
  private static @Nullable Path pathOf(String uri) {
    try {
      // A URI may leave brackets unescaped only around a host, but editors leave them in paths.
      String escaped = uri.replace("[", "%5B").replace("]", "%5D");
      return uri.startsWith("file:/") ? Path.of(URI.create(escaped).getPath()) : null;
    } catch (IllegalArgumentException _) {
      return null;
    }
  }
}
