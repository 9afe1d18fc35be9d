package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open documents, each compiled on first need after any of them changes. For one thread. */
final class ProjectFolders {
  private static final int MOST_ENTRIES = 100_000;
  private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(osl|h|oslinc|oslh)");

  private final CompileOptions options;
  private final List<Path> roots = new ArrayList<>();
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
    put(new Text(uri, source));
  }

  void put(Text text) {
    documents.put(text.uri(), text);
    invalidate();
  }

  /** Adds a folder that the editor has open. */
  void addRoot(String uri) {
    Optional.ofNullable(pathOf(uri)).ifPresent(roots::add);
  }

  /** The same documents, to try edits on. */
  ProjectFolders copy() {
    ProjectFolders copy = new ProjectFolders(options);
    copy.documents.putAll(documents);
    return copy;
  }

  /**
   * The files that may use a declaration and that hold one of some words: the open ones, those
   * beside it and beside the asking document, and those below the editor's folders.
   */
  List<SourceAnalysis> mayUse(SourceAnalysis asker, References.Target target, List<String> words) {
    Map<String, Text> texts = new TreeMap<>();
    asker.index.texts().forEach(text -> texts.put(text.uri(), text));
    if (!target.isLocal()) {
      texts.putAll(documents);
      Set<Path> files = new TreeSet<>();
      roots.forEach(root -> listSources(root.toFile(), true, files, new AtomicInteger()));
      Stream.of(asker.text.uri(), target.uri())
          .flatMap(uri -> Stream.ofNullable(pathOf(uri)))
          .forEach(
              file ->
                  listSources(file.toFile().getParentFile(), false, files, new AtomicInteger()));
      for (Path file : files) {
        if (openAt(file) == null) {
          texts.computeIfAbsent(uriOf(file), uri -> readIfPossible(uri, file));
        }
      }
    }
    return texts.values().stream()
        .filter(text -> !target.isLocal() || text.uri().equals(target.uri()))
        .filter(text -> words.stream().anyMatch(text.source().bytes().latin1()::contains))
        .map(
            text ->
                Objects.requireNonNullElseGet(
                    analysis(text.uri()), () -> new SourceAnalysis(this, text)))
        .toList();
  }

  private static void listSources(
      File folder, boolean isDeep, Set<Path> files, AtomicInteger seen) {
    for (File entry : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
      if (seen.incrementAndGet() > MOST_ENTRIES) {
        throw Gate.failure(
            "the editor's folder passes the limit of " + MOST_ENTRIES + " files to search");
      }
      if (SOURCE.matcher(entry.getName()).matches() && entry.isFile()) {
        files.add(entry.toPath());
      } else if (isDeep
          && !entry.getName().startsWith(".")
          && !Files.isSymbolicLink(entry.toPath())) {
        listSources(entry, true, files, seen);
      }
    }
  }

  /** Null for a file that the compiler could not read either. */
  private static @Nullable Text readIfPossible(String uri, Path file) {
    try {
      return new Text(uri, ShaderCompiler.read(file));
    } catch (DiagnosticException _) {
      return null;
    }
  }

  /** That of a file which is not open. */
  static String uriOf(Path file) {
    return file.toAbsolutePath().normalize().toUri().toString();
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
