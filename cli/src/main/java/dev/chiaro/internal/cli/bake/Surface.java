package dev.chiaro.internal.cli.bake;

import dev.chiaro.ShadingContext;
import dev.chiaro.internal.cli.grid.Grid;
import java.util.List;

/** What lies under the pixels of a map. */
public sealed interface Surface permits MeshSurface, SquareSurface {
  int FIRST_TILE = 1001;

  /**
   * One sample for each pixel of a band.
   *
   * @param x how far across its pixel the sample lies, from 0 to 1
   * @param side how many samples a pixel has along each axis, over all passes
   */
  record Pass(int tile, Grid band, float x, float y, int side) {}

  /** The UDIM tiles that it lies in. */
  List<Integer> tiles();

  /** Whether v grows from the bottom of a map to its top. */
  boolean vRunsUp();

  /** Gets ready for a pass. No thread is sampling meanwhile. */
  void aim(Pass pass);

  /** Gives a context the globals that {@link #sample} sets, and those that are constant. */
  void bind(Samples samples, ShadingContext context);

  /**
   * Puts the samples of some of the band's pixels into a batch, but for those that meet nothing.
   */
  void sample(Pass pass, int first, int count, Samples samples);
}
