package dev.chiaro.internal.runtime.image;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stands in where the image cache is not on the class path: no file can be read. */
final class AbsentStore implements ImageStore, TexelSource {
  private static final ImageLayout UNREADABLE = ImageLayout.missing(1);

  private final ImageFault fault =
      new ImageFault("images cannot be read without chiaro-texture on the class path");

  @Override
  public Tiles find(Request request) {
    return (_, _) -> UNREADABLE;
  }

  @Override
  public Fact info(String file, int u, int v, String name, DataType type) {
    return name.equals("exists")
        ? new Fact.Known(Value.of(0))
        : new Fact.Unreadable(UNREADABLE.image());
  }

  @Override
  public void invalidate(@Nullable String name) {
    // Nothing was read.
  }

  @Override
  public Usage usage() {
    return Usage.NONE;
  }

  @Override
  public TexelSource texels() {
    return this;
  }

  @Override
  public ImageFault fault(int image) {
    return fault;
  }

  @Override
  public AtlasSource atlas() {
    return AtlasSource.EMPTY;
  }

  @Override
  public void mirrorTo(ByteBuffer window) {
    // There are no tiles to copy.
  }

  @Override
  public void call(int point, int[] arguments, int[] results) {
    Arrays.fill(results, 0);
    results[0] = 1;
  }

  @Override
  public void call(
      int[] active, int from, int to, int[][] arguments, float[][] floats, int[][] ints) {
    for (int lane = from; lane < to; lane++) {
      ints[0][lane] = active[lane] != 0 ? 1 : ints[0][lane];
    }
  }
}
