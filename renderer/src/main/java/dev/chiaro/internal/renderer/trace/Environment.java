package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.math.WeightedChoice;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.shading.Beam;
import dev.chiaro.internal.renderer.shading.Hit;
import dev.chiaro.internal.renderer.shading.HitQueue;
import dev.chiaro.internal.renderer.shading.RayType;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The background, shaded once into a table that is sampled by brightness. Its cells have equal
 * areas: rows are even steps of z, and columns even turns about it.
 */
public final class Environment {
  private static final int MIN_RESOLUTION = 32;

  /** The radiance from one direction, and how likely that is to be drawn, for each steradian. */
  record Light(Vec3 direction, Rgb radiance, float density) {}

  private final int size;
  private final float[][] radiance;
  private final WeightedChoice[] columns;
  private final WeightedChoice rows;

  /** Shades the table on the stage's threads. */
  private Environment(Stage stage, Scene.Background background) {
    size = Math.max(background.resolution(), MIN_RESOLUTION);
    radiance = new float[size][3 * size];
    columns = new WeightedChoice[size];
    AtomicInteger nextRow = new AtomicInteger();
    Workers.run(
        stage,
        size / MIN_RESOLUTION,
        () -> {
          Shading shading = Shading.ofSurfaces(stage);
          HitQueue queue = shading.newQueue();
          for (int y = nextRow.getAndIncrement(); y < size; y = nextRow.getAndIncrement()) {
            shadeRow(y, background.material(), shading, queue);
          }
        });
    float[] totals = new float[size];
    for (int y = 0; y < size; y++) {
      totals[y] = (float) (columns[y].total() / size);
    }
    rows = new WeightedChoice(totals);
  }

  /** Null if the scene asks for no table. */
  public static @Nullable Environment of(Stage stage) {
    Scene.Background background = stage.scene().background();
    return background != null
            && background.resolution() > 0
            && stage.scene().materials().get(background.material()).surface() != null
        ? new Environment(stage, background)
        : null;
  }

  private void shadeRow(int y, int material, Shading shading, HitQueue queue) {
    float cellAngle = Scalars.root(4 * Scalars.PI) / size;
    for (int x = 0; x < size; x++) {
      Beam beam = new Beam(direction(x + 0.5f, y + 0.5f), 0, cellAngle, RayType.TABLE);
      queue.add(material, x, Hit.background(beam));
    }
    float[] brightness = new float[size];
    shading.shade(
        queue,
        (x, _) -> {
          Rgb light = shading.read(null).emission();
          if (light.isFinite()) {
            new Vec3(light.red(), light.green(), light.blue()).store(radiance[y], x);
            brightness[x] = Math.max(light.max(), 0);
          }
        });
    columns[y] = new WeightedChoice(brightness);
  }

  private Vec3 direction(float x, float y) {
    return Directions.at(1 - 2 * y / size, x / size);
  }

  Light sample(float u, float v) {
    int y = rows.pick(v);
    int x = columns[y].pick(u);
    return cell(direction(x + columns[y].reuse(x, u), y + rows.reuse(y, v)), x, y);
  }

  Light from(Vec3 direction) {
    double turns = StrictMath.atan2(direction.y(), direction.x()) / (2 * Math.PI);
    int x = Math.clamp((int) (size * (turns < 0 ? turns + 1 : turns)), 0, size - 1);
    return cell(direction, x, Math.clamp((int) (0.5f * size * (1 - direction.z())), 0, size - 1));
  }

  private Light cell(Vec3 direction, int x, int y) {
    float[] row = radiance[y];
    float density = rows.chance(y) * columns[y].chance(x) * size * size / (4 * Scalars.PI);
    return new Light(direction, new Rgb(row[3 * x], row[3 * x + 1], row[3 * x + 2]), density);
  }
}
