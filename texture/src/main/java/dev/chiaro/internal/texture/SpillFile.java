package dev.chiaro.internal.texture;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A nameless temporary file of evicted tiles, which goes when this object does. It is a ring of
 * bounded size, in which new tiles overwrite the oldest. It only saves time, so a lost tile or a
 * full or missing disk is no error. For one thread at a time.
 *
 * @param <K> what names a tile
 */
final class SpillFile<K> {
  private record Extent(long start, int length) {}

  private final long bound;

  /** The oldest first. */
  private final SequencedMap<K, Extent> extents = new LinkedHashMap<>();

  /** Not a channel, which the interrupt of any one thread would close. */
  private @Nullable RandomAccessFile file;

  private long next;
  private long size;

  SpillFile(long bound) {
    this.bound = bound;
  }

  /** Keeps a tile, unless it is here already. */
  void write(K key, byte[] bytes) {
    if (bytes.length > bound || extents.containsKey(key)) {
      return;
    }
    if (next + bytes.length > bound) {
      forget(next, bound);
      next = 0;
    }
    forget(next, next + bytes.length);
    try {
      if (file == null) {
        Path path = Files.createTempFile("chiaro-", ".tiles");
        file = new RandomAccessFile(path.toFile(), "rw");
        Files.delete(path);
      }
      file.seek(next);
      file.write(bytes);
    } catch (IOException _) {
      return;
    }
    extents.put(key, new Extent(next, bytes.length));
    next += bytes.length;
    size = Math.max(size, next);
  }

  /** Drops the tiles that start in a range just ahead of the newest, which are the oldest. */
  private void forget(long from, long to) {
    while (!extents.isEmpty()) {
      long start = extents.firstEntry().getValue().start;
      if (start < from || start >= to) {
        return;
      }
      extents.pollFirstEntry();
    }
  }

  /** Returns null if the tile is not here, or cannot be read back. */
  byte @Nullable [] read(K key) {
    Extent extent = extents.get(key);
    if (extent == null) {
      return null;
    }
    byte[] bytes = new byte[extent.length];
    try {
      Objects.requireNonNull(file).seek(extent.start);
      file.readFully(bytes);
    } catch (IOException _) {
      return null;
    }
    return bytes;
  }

  /** The bytes that it takes on disk. */
  long size() {
    return size;
  }
}
