package dev.chiaro.internal.runtime.image;

import dev.chiaro.TextureSystem;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Where the groups of a shading system look images up. */
public final class Images {
  private final ImageSettings settings;
  private final TextureSystem host;
  private @Nullable ImageStore store;

  public Images(ImageSettings settings) {
    this(settings, new TextureSystem() {});
  }

  public Images(ImageSettings settings, TextureSystem host) {
    this.settings = settings;
    this.host = host;
  }

  public TextureSystem host() {
    return host;
  }

  /** Made on first need, so that other shaders do not load its classes. */
  public synchronized ImageStore store() {
    if (store == null) {
      store =
          ServiceLoader.load(ImageProvider.class, ImageProvider.class.getClassLoader())
              .findFirst()
              .map(provider -> provider.newStore(settings))
              .orElseGet(AbsentStore::new);
    }
    return store;
  }
}
