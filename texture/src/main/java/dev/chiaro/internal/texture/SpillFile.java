package dev.chiaro.internal.texture;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A nameless temporary file of evicted tiles, which goes when this object does. It only saves time,
 * so a full or missing disk is no error. For one thread at a time.
 */
final class SpillFile {
  record Extent(long start, int length) {}

  /** Not a channel, which the interrupt of any one thread would close. */
  private @Nullable RandomAccessFile file;

  private long end;

  /** Returns null if the bytes cannot be kept. */
  @Nullable Extent write(byte[] bytes) {
    try {
      if (file == null) {
        Path path = Files.createTempFile("chiaro-", ".tiles");
        file = new RandomAccessFile(path.toFile(), "rw");
        Files.delete(path);
      }
      file.seek(end);
      file.write(bytes);
    } catch (IOException _) {
      return null;
    }
    end += bytes.length;
    return new Extent(end - bytes.length, bytes.length);
  }

  /** Returns null if the bytes cannot be read back. */
  byte @Nullable [] read(Extent extent) {
    byte[] bytes = new byte[extent.length];
    try {
      Objects.requireNonNull(file).seek(extent.start);
      file.readFully(bytes);
    } catch (IOException _) {
      return null;
    }
    return bytes;
  }
}
