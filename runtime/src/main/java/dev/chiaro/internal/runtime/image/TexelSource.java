package dev.chiaro.internal.runtime.image;

import dev.chiaro.internal.ir.exec.ColumnService;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Set;

/** The service {@code IMAGE_TEXELS}, which can also copy out whole images for a device. */
public interface TexelSource extends ColumnService {
  /**
   * Lays out the images and the UDIM sets with these handles, as {@code docs/gpu.md} says. One with
   * any texel that cannot be read is left out.
   *
   * @throws DiagnosticException if they are too large
   */
  MemorySegment atlas(Set<Integer> images, Arena arena);

  /**
   * From now on, copies the tiles that are often asked for to where {@code mirror.h} finds them.
   */
  void mirrorTo(ByteBuffer window);
}
