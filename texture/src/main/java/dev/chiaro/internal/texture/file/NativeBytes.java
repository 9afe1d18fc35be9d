package dev.chiaro.internal.texture.file;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lwjgl.system.Configuration;

/** Hands files to the native decoders. */
final class NativeBytes {
  static {
    // LWJGL's default reaches memory through sun.misc.Unsafe, of which the JVM warns.
    if (Configuration.MEMORY_BACKEND.get() == null) {
      Configuration.MEMORY_BACKEND.set("ffm");
    }
  }

  private NativeBytes() {}

  /** Call this or {@link #read} before any use of LWJGL. */
  static ByteBuffer allocate(long size, Arena arena) {
    return arena.allocate(size).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Copies a file out of the heap. A mapping would crash the process if the file then shrank. */
  static ByteBuffer read(Path path, Arena arena) throws IOException {
    long size = Files.size(path);
    ImageFiles.requireDecodable(size);
    ByteBuffer bytes = allocate(size, arena);
    try (InputStream in = new FileInputStream(path.toFile())) {
      byte[] chunk = new byte[1 << 16];
      for (int count; (count = in.read(chunk)) > 0; ) {
        bytes.put(chunk, 0, count);
      }
    }
    return bytes.flip();
  }
}
