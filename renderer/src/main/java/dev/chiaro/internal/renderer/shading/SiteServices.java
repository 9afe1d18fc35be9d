package dev.chiaro.internal.renderer.shading;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Ray;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.runtime.kernel.BlockPlan;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers all the questions of one thread's shaders. */
final class SiteServices extends StageServices {
  private final Workbench bench;
  private final boolean hasTree;

  /** For each point of the batch, the probe's words after its last ray, if that has hit. */
  private final float[] @Nullable [] traced;

  private boolean anyTraced;

  SiteServices(Stage stage, Workbench bench) {
    super(stage);
    this.bench = bench;
    hasTree = stage.memory().hasTree();
    traced = new float[bench.batch()][];
  }

  /** Gets ready for a batch. */
  void begin() {
    if (anyTraced) {
      Arrays.fill(traced, null);
      anyTraced = false;
    }
  }

  @Override
  boolean siteData(int point, String name, Datum result) {
    BlockPlan.Words columns = SiteValues.USER_DATA.get(name);
    if (columns == null || !result.type().equals(DataType.FLOAT)) {
      return false;
    }
    FloatBuffer words = bench.floats();
    result.setFloat(
        0,
        words.get(bench.site(columns.value()) + point),
        words.get(bench.site(columns.dx()) + point),
        words.get(bench.site(columns.dy()) + point));
    return true;
  }

  @Override
  public boolean trace(int point, Ray ray) {
    traced[point] = null;
    if (!hasTree) {
      return false;
    }
    FloatBuffer words = bench.floats();
    int at = bench.probe();
    for (int axis = 0; axis < 3; axis++) {
      words.put(at + Layout.Probe.ORIGIN + axis, ray.get(Ray.Part.ORIGIN, axis));
      words.put(at + Layout.Probe.DIRECTION + axis, ray.get(Ray.Part.DIRECTION, axis));
    }
    words.put(at + Layout.Probe.NEAR, ray.minDistance());
    words.put(at + Layout.Probe.FAR, ray.maxDistance());
    bench.run(TracerKernel.PROBE, 1, at, bench.site(0) + point);
    if (bench.ints().get(at + Layout.Probe.TRIANGLE) < 0) {
      return false;
    }
    float[] met = new float[Layout.Probe.WORDS];
    words.get(at, met);
    traced[point] = met;
    anyTraced = true;
    return true;
  }

  @Override
  public boolean traceMessage(int point, String name, Datum result) {
    float[] met = traced[point];
    if (name.equals("hit")) {
      return result.set(Value.of(met == null ? 0 : 1));
    }
    BlockPlan.Message message = SiteValues.MESSAGES.get(name);
    return met != null
        && message != null
        && result.set(
            Value.ofFloats(
                message.type(),
                Arrays.copyOfRange(
                    met, message.word(), message.word() + message.type().components())));
  }
}
