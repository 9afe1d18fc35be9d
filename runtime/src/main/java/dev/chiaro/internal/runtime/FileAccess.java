package dev.chiaro.internal.runtime;

import dev.chiaro.FileListener;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.compile.CompileListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * The way from a name that a shader gives to a file. Names are relative to the current folder. Each
 * method throws an {@link IOException} whose message is the cause, without the name.
 *
 * @param writable the folders below which shaders may write
 */
public record FileAccess(List<Path> writable, FileListener listener) {
  /** Shaders write nothing, and no one listens. */
  public static final FileAccess DEFAULT = new FileAccess(List.of(), new FileListener() {});

  private static final String RULE =
      "shaders may write only below a folder that --allow-writes (in Java, allowWrites) names";

  public FileAccess {
    writable = List.copyOf(writable);
  }

  /** Tells the listener of each shader and header that is sought. */
  public CompileListener compileListener() {
    return new CompileListener() {
      @Override
      public void sought(Path path) {
        listener.source(path);
      }
    };
  }

  /** The file to read. It must be a plain one, since reading a pipe or a device might never end. */
  public Path toRead(String name) throws IOException {
    Path file = path(name);
    boolean isPlain = Files.isRegularFile(file);
    listener.data(name, isPlain ? List.of(file) : List.of());
    if (!isPlain) {
      throw new IOException(Files.exists(file) ? "it is not a plain file" : "no such file");
    }
    return file;
  }

  /** The file to write, with its links and {@code ..} resolved. */
  public Path toWrite(String name) throws IOException {
    Path named = path(name);
    Path file;
    try {
      file = OutputFile.resolve(named);
    } catch (IOException e) {
      throw new IOException(OutputFile.cause(e) + "; " + RULE, e);
    }
    if (!isAllowed(file)) {
      throw new IOException(RULE);
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new IOException("it is not a plain file");
    }
    listener.written(file);
    return file;
  }

  /** Does the work of {@code fprintf}. */
  public void append(String name, ByteString text) throws IOException {
    Path file = toWrite(name);
    // Appending changes a file under all its names, and there is no way to find the others.
    if (OutputFile.hasUnixAttributes(file)
        && Files.exists(file)
        && (int) Files.getAttribute(file, "unix:nlink") > 1) {
      throw new IOException("it has other hard links, and " + RULE);
    }
    try {
      Files.write(file, text.toByteArray(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new IOException(OutputFile.cause(e), e);
    }
  }

  private boolean isAllowed(Path file) throws IOException {
    for (Path folder : writable) {
      if (Files.exists(folder) && file.startsWith(folder.toRealPath())) {
        return true;
      }
    }
    return false;
  }

  private static Path path(String name) throws IOException {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new IOException("no file can have that name", e);
    }
  }
}
