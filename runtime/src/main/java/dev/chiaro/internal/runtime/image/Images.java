package dev.chiaro.internal.runtime.image;

import dev.chiaro.TextureSystem;
import dev.chiaro.internal.runtime.OptionalModules;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Where the groups of a shading system look images up. */
public final class Images {
  private static final int MOST_HANDLES = 1 << 17;

  private final ImageSettings settings;
  private final TextureSystem host;
  private final Map<String, Optional<Object>> hostHandles = new ConcurrentHashMap<>();
  private final AtomicInteger epoch = new AtomicInteger();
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

  /** What the host's own texture system knows a file by. It is asked once for each. */
  public Optional<Object> hostHandle(String file) {
    if (hostHandles.size() > MOST_HANDLES) {
      hostHandles.clear();
    }
    return hostHandles.computeIfAbsent(file, name -> Optional.ofNullable(host.handle(name)));
  }

  /** Changes whenever a name may have come to stand for another image. */
  public int epoch() {
    return epoch.get();
  }

  /** Has a name resolved and read anew, or with none each whose files have changed. */
  public synchronized void invalidate(@Nullable String name) {
    if (store != null) {
      store.invalidate(name);
    }
    hostHandles.keySet().removeIf(file -> name == null || name.equals(file));
    epoch.incrementAndGet();
  }

  public synchronized ImageStore.Usage usage() {
    return store == null ? ImageStore.Usage.NONE : store.usage();
  }

  /** Made on first need, so that other shaders do not load its classes. */
  public synchronized ImageStore store() {
    if (store == null) {
      ImageProvider provider = OptionalModules.provider("texture", ImageProvider.class);
      store = provider == null ? new AbsentStore() : provider.newStore(settings);
    }
    return store;
  }
}
