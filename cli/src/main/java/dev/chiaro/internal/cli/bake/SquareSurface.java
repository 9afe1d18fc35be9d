package dev.chiaro.internal.cli.bake;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridGlobals;
import java.util.Arrays;
import java.util.List;

/** The unit square in the plane z = 1, with P = (u, v, 1) and v = 0 at the top. */
public final class SquareSurface implements Surface {
  private final float[] positionDx = new float[3];
  private final float[] positionDy = new float[3];

  @Override
  public List<Integer> tiles() {
    return List.of(FIRST_TILE);
  }

  @Override
  public boolean vRunsUp() {
    return false;
  }

  @Override
  public void aim(Pass pass) {
    positionDx[0] = 1f / pass.band().width() / pass.side();
    positionDy[1] = 1f / pass.band().height() / pass.side();
  }

  @Override
  public void bind(Samples samples, ShadingContext context) {
    Arrays.fill(samples.normal[2], 1);
    Arrays.fill(samples.alongU[0], 1);
    Arrays.fill(samples.alongV[1], 1);
    new GridGlobals(Grid.ofPixels(1, 1))
        .bind(context)
        .input(
            Global.P,
            PointArray.join(
                PointArray.of(samples.u), PointArray.of(samples.v), Samples.constant(1)))
        .derivatives(Global.P, Samples.constant(positionDx), Samples.constant(positionDy));
  }

  @Override
  public void sample(Pass pass, int first, int count, Samples samples) {
    int width = pass.band().width();
    for (int done = 0; done < count; ) {
      int x = (first + done) % width;
      int run = Math.min(count - done, width - x);
      int y = pass.band().firstRow() + (first + done) / width;
      Arrays.fill(samples.v, done, done + run, (y + pass.y()) / pass.band().height());
      for (int i = 0; i < run; i++) {
        samples.pixels[done + i] = first + done + i;
        samples.u[done + i] = (x + i + pass.x()) / width;
      }
      done += run;
    }
    samples.count = count;
  }
}
