package dev.chiaro.internal.texture;

import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.runtime.image.ImageProvider;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.ImageStore;
import dev.chiaro.internal.texture.color.OcioConfig;
import org.jspecify.annotations.Nullable;

/** Offers the image cache to the runtime. */
public final class Provider implements ImageProvider {
  /** For the service loader. */
  public Provider() {}

  @Override
  public ImageStore newStore(ImageSettings settings) {
    return new ImageCache(settings);
  }

  @Override
  public ColorConfig newColorConfig(String path, @Nullable ColorSystem working) {
    return new OcioConfig(path, working);
  }
}
