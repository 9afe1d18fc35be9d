package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a file whole or not at all. */
public final class OutputFile {
  private static final int MOST_LINKS = 40;

  /** Produces the bytes of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  /**
   * Writes a {@link ReplacementFile} of {@code path}. A link is followed, and a {@linkplain
   * #isStream stream} is written directly.
   *
   * @throws DiagnosticException if that fails; an earlier file is then left as it was
   */
  public static void write(Path path, Content content) {
    try {
      if (isStream(path)) {
        append(path, content);
        return;
      }
      try (ReplacementFile replacement = new ReplacementFile(resolve(path))) {
        append(replacement.create(), content);
        replacement.commit();
      }
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  public static void write(Path path, byte[] bytes) {
    write(path, out -> out.write(bytes));
  }

  /** Throws what {@link #write} would for any content, for use before long work. */
  public static void check(Path path) {
    try {
      probe(path);
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  /**
   * Goes through the first steps of writing, since only that shows all that can stand in the way.
   */
  public static void probe(Path path) throws IOException {
    if (!isStream(path)) {
      try (ReplacementFile replacement = new ReplacementFile(resolve(path))) {
        replacement.create();
      }
    } else if (!Files.isWritable(path)) {
      throw new AccessDeniedException(path.toString());
    }
  }

  /** Whether it is a device, a pipe or an open descriptor, which nothing may take the place of. */
  public static boolean isStream(Path path) {
    return path.startsWith("/dev/stdout")
        || path.startsWith("/dev/stderr")
        || path.startsWith("/dev/fd")
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** The real path of a file that need not exist yet, even if a link already points to it. */
  public static Path resolve(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("too many levels of links");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    Path folder = file.getParent();
    return folder == null || Files.exists(file)
        ? file.toRealPath()
        : folder.toRealPath().resolve(file.getFileName());
  }

  static boolean hasUnixAttributes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static void append(Path path, Content content) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.APPEND), 1 << 16)) {
      content.writeTo(out);
    }
  }

  public static DiagnosticException unwritable(Path path, IOException failure) {
    return new DiagnosticException("cannot write \"" + path + "\": " + cause(failure));
  }

  /** Why a file could not be written, without its name. */
  public static String cause(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such folder";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException e -> String.valueOf(e.getReason());
      default -> String.valueOf(failure.getMessage());
    };
  }
}
