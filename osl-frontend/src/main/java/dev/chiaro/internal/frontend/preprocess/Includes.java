package dev.chiaro.internal.frontend.preprocess;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds included files: a quoted name beside the including file first, then any name beside the
 * main file, in the include folders and among the standard headers.
 */
public final class Includes {
  /** The most that one source file may hold. */
  public static final int MAX_FILE_MEBIBYTES = 32;

  /**
   * Another module holds the standard headers, so a class could not find them itself. The commands
   * load this one with no loader.
   */
  private static final ClassLoader RESOURCES =
      Objects.requireNonNullElse(
          Includes.class.getClassLoader(), ClassLoader.getSystemClassLoader());

  private static final String STANDARD_FOLDER = "dev/chiaro/shaders/include/";

  /** The operand of an {@code #include}. */
  record Request(String name, boolean quoted, Token at) {
    static Request parse(List<Token> tokens, Token directive) {
      if (!tokens.isEmpty() && tokens.getFirst().kind() == Token.Kind.STRING) {
        return new Request(tokens.getFirst().unquoted().toString(), true, tokens.getFirst());
      }
      if (tokens.size() > 2 && tokens.getFirst().is("<") && tokens.getLast().is(">")) {
        String name = TokenText.spell(tokens.subList(1, tokens.size() - 1)).toString();
        return new Request(name, false, tokens.get(1));
      }
      throw new DiagnosticException(directive.span(), "expected \"file\" or <file> to include");
    }
  }

  private final Path mainPath;
  private final List<Path> folders;
  private final DirectiveListener listener;
  private final Map<String, Header> loaded = new LinkedHashMap<>();
  private final IdentityHashMap<SourceFile, Header> bySource = new IdentityHashMap<>();

  public Includes(SourceFile main, List<Path> folders, DirectiveListener listener) {
    this.listener = listener;
    mainPath = Path.of(main.name());
    this.folders = folders;
  }

  /** Returns the files read so far, in the order of their first use. */
  public List<Header> headers() {
    return List.copyOf(loaded.values());
  }

  /** Whether {@code file} is one of Chiaro's own headers. */
  public boolean isStandard(SourceFile file) {
    Header header = bySource.get(file);
    return header != null && header.path() == null;
  }

  /** Whether a path ends in the name of a standard header, as it does for any copy of one. */
  public static boolean isStandardName(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return name.endsWith(".h") && RESOURCES.getResource(STANDARD_FOLDER + name) != null;
  }

  /** Returns the identity that the main file has if something includes it. */
  String mainIdentity() {
    return mainPath.toAbsolutePath().normalize().toString();
  }

  /** Returns {@code stdosl.h}: the first in the include folders, or else Chiaro's own. */
  Header prelude() {
    Header header = find("stdosl.h", folders);
    if (header == null) {
      throw new IllegalStateException("stdosl.h is not on the class path");
    }
    return header;
  }

  @Nullable Header find(Request request) {
    List<Path> search = new ArrayList<>();
    Header includer = bySource.get(request.at().span().outermost().file());
    if (request.quoted() && includer != null && includer.path() != null) {
      search.add(includer.path().resolveSibling(""));
    }
    search.add(mainPath.resolveSibling(""));
    search.addAll(folders);
    try {
      return find(request.name(), search);
    } catch (DiagnosticException e) {
      throw new DiagnosticException(request.at().span(), e.diagnostics().getFirst().message());
    }
  }

  private @Nullable Header find(String name, List<Path> search) {
    try {
      for (Path folder : search) {
        Path path = folder.resolve(name);
        listener.sought(path);
        if (Files.isRegularFile(path)) {
          return onDisk(path);
        }
      }
      return standard(name);
    } catch (IOException | InvalidPathException e) {
      throw new DiagnosticException("cannot read \"" + name + "\": " + e.getMessage());
    }
  }

  private Header onDisk(Path path) throws IOException {
    String identity = path.toRealPath().toString();
    Header known = loaded.get(identity);
    return known != null ? known : remember(new Header(listener.read(path), identity, path));
  }

  private @Nullable Header standard(String name) throws IOException {
    Header known = loaded.get(name);
    if (known != null || !name.endsWith(".h") || name.contains("/")) {
      return known;
    }
    try (InputStream in = RESOURCES.getResourceAsStream(STANDARD_FOLDER + name)) {
      if (in == null) {
        return null;
      }
      SourceFile source = new SourceFile(name, ByteString.of(in.readAllBytes()));
      return remember(new Header(source, name, null));
    }
  }

  private Header remember(Header header) {
    loaded.put(header.identity(), header);
    bySource.put(header.source(), header);
    return header;
  }
}
