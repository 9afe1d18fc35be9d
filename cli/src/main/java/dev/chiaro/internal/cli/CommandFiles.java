package dev.chiaro.internal.cli;

import dev.chiaro.FileListener;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files that one command reads and writes. It keeps an output from replacing an input or
 * another output, under whatever names and links, and in whichever order they become known. Each
 * method throws a {@link DiagnosticException} at a clash. Safe on many threads.
 */
public final class CommandFiles implements FileListener {
  private record Output(Path file, String content) {}

  /** By the files' identities, which hard links share. */
  private final Map<Object, Path> inputs = new HashMap<>();

  private final Map<Object, Output> replaced = new HashMap<>();

  /** By real paths, since an output need not exist yet, and gets a new identity when written. */
  private final Map<Path, Output> outputs = new HashMap<>();

  private final Set<Path> writtenByShaders = new HashSet<>();

  /**
   * Declares an output, and checks that it can be written. Call it before the work.
   *
   * @param content what it will hold, such as "the picture"; the same may be declared again
   */
  public synchronized void output(Path file, String content) {
    OutputFile.check(file);
    if (OutputFile.isStream(file)) {
      return;
    }
    Output output = new Output(file, content);
    try {
      requireUnused(OutputFile.resolve(file), output);
      outputs.put(OutputFile.resolve(file), output);
    } catch (IOException e) {
      throw OutputFile.unwritable(file, e);
    }
    Object identity = identity(file);
    if (identity != null) {
      replaced.put(identity, output);
    }
  }

  private void requireUnused(Path real, Output output) {
    Path input = inputs.get(identity(real));
    if (input != null) {
      throw clash(output, input);
    }
    Output other = outputs.get(real);
    if (other != null && !other.content.equals(output.content)) {
      throw new DiagnosticException(
          "cannot write "
              + output.content
              + " to \""
              + output.file
              + "\": that file is for "
              + other.content);
    }
  }

  @Override
  public synchronized void source(Path file) {
    Object identity = identity(file);
    if (identity != null) {
      inputs.putIfAbsent(identity, file);
      Output output = replaced.get(identity);
      if (output != null) {
        throw clash(output, file);
      }
    }
  }

  /** A shader may bring a point cloud up to date, so those alone are no inputs. */
  @Override
  public void data(String name, List<Path> files) {
    if (!isCloud(name)) {
      files.forEach(this::source);
    }
  }

  public static boolean isCloud(String name) {
    return name.endsWith(".geo");
  }

  @Override
  public synchronized void written(Path file) {
    if (!writtenByShaders.contains(file)) {
      requireUnused(file, new Output(file, "a shader's own output"));
      writtenByShaders.add(file);
    }
  }

  private static DiagnosticException clash(Output output, Path input) {
    String which = input.equals(output.file) ? "an input" : "the input \"" + input + "\"";
    return new DiagnosticException(
        "cannot write " + output.content + " to \"" + output.file + "\": it is also " + which);
  }

  /** Null for what is missing or no plain file, since nothing can be lost there. */
  private static @Nullable Object identity(Path file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      if (!facts.isRegularFile()) {
        return null;
      }
      return facts.fileKey() != null ? facts.fileKey() : file.toRealPath();
    } catch (IOException _) {
      return null;
    }
  }
}
