package dev.chiaro.internal.runtime.image;

import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.group.ColorSystem;
import org.jspecify.annotations.Nullable;

/** The image cache and colour management, which lie in a later module. */
public interface ImageProvider {
  ImageStore newStore(ImageSettings settings);

  /**
   * A config, which is not read yet.
   *
   * @param working what the option {@code colorspace} says, if it is set
   */
  ColorConfig newColorConfig(String path, @Nullable ColorSystem working);
}
