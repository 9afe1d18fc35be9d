package dev.chiaro.internal.runtime.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A {@code .osl} file, and the {@code .oso} beside it, which may be missing or out of date. */
record ShaderSource(File source, File compiled, CompileOptions given) {
  private static final int HEAD_BYTES = 1 << 16;
  private static final String FLAGS_COMMENT = "# options: ";

  /**
   * Whether the {@code .oso} is missing, is older than the source or a header that it includes, or
   * may lack a macro that is given now.
   */
  boolean needsCompiling() {
    return !compiled.isFile()
        || !given.macros().isEmpty()
        || isNewer(source)
        || headers().stream().anyMatch(path -> isNewer(path.toFile()));
  }

  private boolean isNewer(File file) {
    return file.lastModified() > compiled.lastModified();
  }

  /** The headers on disk that the source includes, up to its first fatal mistake. */
  private List<Path> headers() {
    List<Path> sought = new ArrayList<>();
    CompileListener listener =
        new CompileListener() {
          @Override
          public void sought(Path path) {
            sought.add(path);
          }
        };
    try {
      SourceFile text = ShaderCompiler.read(source.toPath());
      if (text.bytes().latin1().contains("include")) {
        ShaderCompiler.preprocess(text, options().withListener(listener));
      }
    } catch (DiagnosticException _) {
      // A shader may come without the headers that it was compiled with; its .oso still serves.
    }
    sought.forEach(given.listener()::sought);
    return sought.stream().filter(Files::isRegularFile).toList();
  }

  /**
   * How to compile it: with the {@code -D}, {@code -U} and {@code -I} that any {@code oslc} records
   * in the {@code .oso}, so that only the edit changes the shader.
   */
  CompileOptions options() {
    List<String> macros = new ArrayList<>();
    List<Path> recordedFolders = new ArrayList<>();
    Path output = Path.of(compiled.getName());
    // Values are not quoted there, so a flag runs up to the next one.
    for (String flag : recordedFlags().split(" (?=--?[A-Za-z])", 0)) {
      String value = flag.substring(Math.min(2, flag.length())).strip();
      if (flag.startsWith("-D") || flag.startsWith("-U")) {
        macros.add(flag.substring(0, 2) + value);
      } else if (flag.startsWith("-I")) {
        recordedFolders.add(Path.of(value));
      } else if (flag.startsWith("-o ")) {
        output = Path.of(value).normalize();
      }
    }
    // A relative -o shows which folder oslc ran in. An include folder that is not found from there
    // is sought from the current folder.
    Path origin = compiled.toPath().resolveSibling("");
    for (int depth = 1; depth < output.getNameCount() && !output.isAbsolute(); depth++) {
      origin = origin.resolve("..");
    }
    List<Path> folders = new ArrayList<>();
    for (Path folder : recordedFolders) {
      folders.add(Files.isDirectory(origin.resolve(folder)) ? origin.resolve(folder) : folder);
    }
    folders.addAll(given.includeFolders());
    for (String macro : given.macros()) {
      macros.add("-U" + macro.substring("-D".length(), macro.indexOf('=')));
      macros.add(macro);
    }
    return new CompileOptions(folders, macros, false, given.listener());
  }

  private String recordedFlags() {
    if (!compiled.isFile()) {
      return "";
    }
    try (InputStream in = Files.newInputStream(compiled.toPath())) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8)
          .lines()
          .filter(line -> line.startsWith(FLAGS_COMMENT) && line.indexOf(0) < 0)
          .map(line -> line.substring(FLAGS_COMMENT.length()))
          .findFirst()
          .orElse("");
    } catch (IOException _) {
      return "";
    }
  }
}
