package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.PointArray;
import dev.chiaro.internal.runtime.kernel.BlockKernel;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.EnumMap;
import java.util.Map;

/**
 * One thread's block, and its means to run kernels on it. The block holds the control words, two
 * banks of paths, the sites, and the media that paths are in.
 */
public final class Workbench {
  /** A kernel may read so many columns past a closure's last, and ignore them. */
  public static final int SPARE_COLUMNS = 8;

  static final int CACHE_LINE = 16;

  private final KernelSet kernels;
  private final WordBlock scene;
  private final WordBlock own;
  private final IntBuffer ints;
  private final FloatBuffer floats;
  private final int probe;
  private final int paths;
  private final int sites;
  private final Map<TracerKernel, BlockKernel.Runner> runners = new EnumMap<>(TracerKernel.class);

  /** Makes room for a closure of so many steps, whose sites have so many columns. */
  public Workbench(KernelSet kernels, SceneMemory memory, int steps, int siteColumns) {
    this.kernels = kernels;
    scene = memory.block();
    probe = Layout.Control.STEPS + 2 * steps;
    paths = Math.ceilDiv(probe + Layout.Probe.WORDS, CACHE_LINE) * CACHE_LINE;
    sites = bank(2);
    int media = site(siteColumns + SPARE_COLUMNS);
    int places = kernels.hasVolumes() ? kernels.wave() * (Layout.Medium.MOST + 1) : 0;
    own = new WordBlock(media + places * Layout.Medium.WORDS);
    ByteBuffer bytes = own.memory().asByteBuffer().order(ByteOrder.nativeOrder());
    ints = bytes.asIntBuffer();
    floats = bytes.asFloatBuffer();
    ints.put(Layout.Control.MEDIA, media);
  }

  public int batch() {
    return kernels.batch();
  }

  public IntBuffer ints() {
    return ints;
  }

  public FloatBuffer floats() {
    return floats;
  }

  /** Where the words of a shader's own ray start. */
  public int probe() {
    return probe;
  }

  /** Where the first or the second bank of paths starts. */
  public int bank(int number) {
    return path(paths, number * Layout.Path.COLUMNS);
  }

  /** Where a column starts, for the paths from some place of a bank on. */
  public int path(int start, int column) {
    return start + column * kernels.pathStride();
  }

  /** Where a column of the sites starts. */
  public int site(int column) {
    return sites + column * kernels.siteStride();
  }

  /** The sites' columns from one on, for a shader to read or write. */
  public PointArray siteArray(int column) {
    return PointArray.strided(
        own.memory(),
        (long) Integer.BYTES * site(column),
        Integer.BYTES,
        (long) Integer.BYTES * kernels.siteStride());
  }

  public BlockKernel.Runner newRunner(BlockKernel kernel) {
    return kernel.newRunner(scene, own);
  }

  public void run(TracerKernel kernel, int count, int firstStart, int secondStart) {
    BlockKernel.Runner runner = runners.get(kernel);
    if (runner == null) {
      runner = newRunner(kernels.get(kernel));
      runners.put(kernel, runner);
    }
    runner.run(count, firstStart, secondStart);
  }

  /** Runs a kernel of the sites alone. */
  public void run(TracerKernel kernel, int count) {
    run(kernel, count, sites, 0);
  }

  /** Runs a kernel of the paths from some place on, and of their sites. */
  public void run(TracerKernel kernel, int count, int pathStart) {
    run(kernel, count, pathStart, sites);
  }
}
