package dev.chiaro.internal.runtime.image;

import dev.chiaro.internal.ir.exec.ColumnService;
import java.nio.ByteBuffer;

/** The service {@code IMAGE_TEXELS}, which can also copy out whole images for a device. */
public interface TexelSource extends ColumnService {
  AtlasSource atlas();

  /**
   * From now on, copies the tiles that are often asked for to where {@code mirror.h} finds them.
   */
  void mirrorTo(ByteBuffer window);
}
