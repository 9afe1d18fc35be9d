package dev.chiaro.internal.runtime;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An {@link OutputFile} that is written over time, and whose earlier bytes can be changed. It takes
 * its place only when it is committed. Each method throws a {@link DiagnosticException} if it
 * fails.
 */
public final class OutputDraft implements AutoCloseable {
  private final Path path;
  private final RandomAccessFile file;

  /** Null for a stream, whose bytes wait in a nameless temporary file. */
  private final @Nullable ReplacementFile replacement;

  private long length;

  public OutputDraft(Path path) {
    this.path = path;
    ReplacementFile begun = null;
    try {
      begun = OutputFile.isStream(path) ? null : new ReplacementFile(OutputFile.resolve(path));
      Path draft = begun == null ? Files.createTempFile("chiaro-", ".tmp") : begun.create();
      file = new RandomAccessFile(draft.toFile(), "rw");
      if (begun == null) {
        Files.delete(draft);
      }
    } catch (IOException e) {
      if (begun != null) {
        begun.close();
      }
      throw OutputFile.unwritable(path, e);
    }
    replacement = begun;
  }

  public long length() {
    return length;
  }

  public void append(byte[] bytes) {
    try {
      file.write(bytes);
      length += bytes.length;
    } catch (IOException e) {
      throw OutputFile.unwritable(path, e);
    }
  }

  /** Replaces bytes that were appended earlier. */
  public void patch(long place, byte[] bytes) {
    try {
      file.seek(place);
      file.write(bytes);
      file.seek(length);
    } catch (IOException e) {
      throw OutputFile.unwritable(path, e);
    }
  }

  public void commit() {
    try {
      if (replacement != null) {
        file.close();
        replacement.commit();
      } else {
        file.seek(0);
        OutputFile.write(path, out -> Channels.newInputStream(file.getChannel()).transferTo(out));
      }
    } catch (IOException e) {
      throw OutputFile.unwritable(path, e);
    }
  }

  @Override
  public void close() {
    try (replacement) {
      file.close();
    } catch (IOException e) {
      throw OutputFile.unwritable(path, e);
    }
  }
}
