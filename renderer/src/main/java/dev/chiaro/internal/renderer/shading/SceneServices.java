package dev.chiaro.internal.renderer.shading;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Ray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers the questions of one thread's shaders. */
final class SceneServices implements RendererServices {
  private static final Value OSL_VERSION = Value.of(ShadingSystem.languageVersion());

  /** What a shader's own ray met. */
  private record Traced(float distance, Value position, Value normal, Value flatNormal) {}

  private final Workbench bench;
  private final GivenValues given;
  private final CameraSpaces camera;
  private final boolean hasTree;

  /** For each point of the batch, what its last ray met. */
  private final @Nullable Traced[] traced;

  private boolean anyTraced;

  SceneServices(Stage stage, Workbench bench) {
    this.bench = bench;
    given = stage.settings().given();
    camera =
        new CameraSpaces(
            stage.scene().camera(), stage.settings().width(), stage.settings().height());
    hasTree = stage.memory().hasTree();
    traced = new Traced[bench.batch()];
  }

  /** Gets ready for a batch. */
  void begin() {
    if (anyTraced) {
      Arrays.fill(traced, null);
      anyTraced = false;
    }
  }

  @Override
  public boolean toCommon(String space, float[] matrix) {
    return copy(camera.toCommon.get(space), matrix);
  }

  @Override
  public boolean fromCommon(String space, float[] matrix) {
    return copy(camera.fromCommon.get(space), matrix);
  }

  private static boolean copy(float @Nullable [] known, float[] matrix) {
    if (known != null) {
      System.arraycopy(known, 0, matrix, 0, known.length);
    }
    return known != null;
  }

  @Override
  public void attribute(int point, String object, String name, int index, Datum result) {
    if (given.attribute(object, name, index, result)) {
      return;
    }
    Value known = name.equals("osl:version") ? OSL_VERSION : camera.attributes.get(name);
    if (known != null || !object.isEmpty() || index >= 0) {
      result.holdsForAll();
    }
    if (known != null && index < 0) {
      result.set(known);
    } else if (known != null) {
      element(known, index, result);
    } else if (object.isEmpty() && index < 0) {
      userData(point, name, result);
    }
  }

  private static void element(Value array, int index, Datum result) {
    if (index < array.type().arrayLength() && result.type().equals(array.type().element())) {
      result.set(
          array.type().holdsInts()
              ? Value.of(array.getInt(index))
              : Value.of(array.getFloat(index)));
    }
  }

  @Override
  public void userData(int point, String name, Datum result) {
    if (given.userData(name, result)) {
      return;
    }

    if (name.equals("s") && result.type().equals(DataType.FLOAT)) {
      setCoordinate(result, point, 0);
    } else if (name.equals("t") && result.type().equals(DataType.FLOAT)) {
      setCoordinate(result, point, 1);
    } else {
      result.holdsForAll();
    }
  }

  private void setCoordinate(Datum result, int point, int axis) {
    result.setFloat(
        0,
        bench.floats().get(bench.site(Layout.Site.UV + axis) + point),
        bench.floats().get(bench.site(Layout.Site.UV_DX + axis) + point),
        bench.floats().get(bench.site(Layout.Site.UV_DY + axis) + point));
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
    traced[point] =
        new Traced(
            words.get(at + Layout.Probe.DISTANCE),
            triple(at + Layout.Probe.P),
            triple(at + Layout.Probe.N),
            triple(at + Layout.Probe.NG));
    anyTraced = true;
    return true;
  }

  @Override
  public boolean traceMessage(int point, String name, Datum result) {
    Traced met = traced[point];
    if (name.equals("hit")) {
      return result.set(Value.of(met == null ? 0 : 1));
    }
    return met != null
        && switch (name) {
          case "hitdist" -> result.set(Value.of(met.distance));
          case "P" -> result.set(met.position);
          case "N" -> result.set(met.normal);
          case "Ng" -> result.set(met.flatNormal);
          default -> false;
        };
  }

  private Value triple(int at) {
    FloatBuffer words = bench.floats();
    return Value.of(words.get(at), words.get(at + 1), words.get(at + 2));
  }
}
