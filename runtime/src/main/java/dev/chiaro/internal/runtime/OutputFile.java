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
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file whole or not at all. */
public final class OutputFile {
  /** Produces the bytes of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private OutputFile() {}

  /**
   * Writes beside {@code path} and then renames. A link is followed, and a device or pipe is
   * written directly.
   *
   * @throws DiagnosticException if that fails; an earlier file is then left as it was
   */
  public static void write(Path path, Content content) {
    try {
      if (!Files.exists(path)) {
        replace(path, content);
      } else if (Files.isRegularFile(path)) {
        replace(path.toRealPath(), content);
      } else {
        writeTo(path, StandardOpenOption.WRITE, content);
      }
    } catch (IOException e) {
      throw new DiagnosticException("cannot write \"" + path + "\": " + cause(e));
    }
  }

  /** Refuses a path whose folder is missing, for use before long work. */
  public static void checkFolder(Path path) {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      throw new DiagnosticException("cannot write \"" + path + "\": no such folder");
    }
  }

  private static void replace(Path path, Content content) throws IOException {
    Path draft = path.resolveSibling(".chiaro-" + Long.toHexString(System.nanoTime()) + ".tmp");
    try {
      writeTo(draft, StandardOpenOption.CREATE_NEW, content);
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void writeTo(Path path, StandardOpenOption option, Content content)
      throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(path, option), 1 << 16)) {
      content.writeTo(out);
    }
  }

  private static String cause(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such folder";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException e -> String.valueOf(e.getReason());
      default -> String.valueOf(failure.getMessage());
    };
  }
}
