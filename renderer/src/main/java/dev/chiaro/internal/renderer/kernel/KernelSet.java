package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.Backend;
import dev.chiaro.internal.runtime.kernel.BlockKernel;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The kernels of one rendering, each compiled when it is first needed and without the code of the
 * closures that the scene lacks. Later renderings find them compiled.
 *
 * @param wave the most paths that a thread has at once
 * @param batch the most sites that it shades at once
 * @param closures the bits of the kinds that the scene may have
 * @param hasVolumes whether a path may be in a medium, or walk under a surface
 */
public record KernelSet(Backend backend, int wave, int batch, int closures, boolean hasVolumes) {
  /**
   * Room for the idle lanes after the last point, and a line to keep columns apart in the caches.
   */
  private static final int SLACK = WordBlock.COLUMN_ROOM + Workbench.CACHE_LINE;

  private static final int MOST_KEPT = 256;
  private static final Map<String, Entry> KEPT = new ConcurrentHashMap<>();

  private static final class Entry {
    private @Nullable BlockKernel kernel;

    synchronized BlockKernel get(TracerKernel which, int[] constants, Backend backend) {
      if (kernel == null) {
        kernel = new BlockKernel(text(which.function()), constants, backend);
      }
      return kernel;
    }
  }

  public int pathStride() {
    return wave + SLACK;
  }

  public int siteStride() {
    return batch + SLACK;
  }

  public boolean has(ClosureKind kind) {
    return (closures & kind.bit()) != 0;
  }

  public boolean hasMedia() {
    return has(ClosureKind.ANISOTROPIC_VDF) || has(ClosureKind.MEDIUM_VDF);
  }

  /** In the order of {@link Layout.Constant}. */
  public int[] constants() {
    return new int[] {pathStride(), siteStride(), closures, hasVolumes ? 1 : 0};
  }

  public BlockKernel get(TracerKernel which) {
    int[] constants = constants();
    if (!which.knowsClosures()) {
      constants[Layout.Constant.CLOSURES] = 0;
    }
    Backend chosen = which.goesRayByRay() && backend == Backend.WIDE ? Backend.SCALAR : backend;
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(which + " " + chosen + Arrays.toString(constants), _ -> new Entry())
        .get(which, constants, chosen);
  }

  /** Begins to compile what every rendering needs, on another thread. */
  public void compileAhead() {
    Runnable work =
        () -> {
          for (TracerKernel which :
              List.of(
                  TracerKernel.DESCRIBE,
                  TracerKernel.PREPARE,
                  TracerKernel.SCATTER,
                  TracerKernel.SHADOW,
                  TracerKernel.EXTEND)) {
            var _ = get(which);
          }
        };
    Thread.ofPlatform().name("render-kernels").daemon().start(work);
  }

  /** The IR of the kernel of a name. */
  public static String text(String function) {
    return new String(resource(function + ".ir"), StandardCharsets.ISO_8859_1);
  }

  static byte[] resource(String name) {
    try (InputStream in = KernelSet.class.getResourceAsStream(name)) {
      return Objects.requireNonNull(in, "the build made no " + name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
