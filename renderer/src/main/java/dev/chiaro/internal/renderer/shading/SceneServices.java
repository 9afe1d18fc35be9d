package dev.chiaro.internal.renderer.shading;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.Ray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.RayCaster;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers the questions of one thread's shaders. */
final class SceneServices implements RendererServices {
  private static final Value OSL_VERSION = Value.of(ShadingSystem.languageVersion());

  /** What a shader's own ray met. */
  private record Traced(Hit hit, float distance) {}

  private final Mesh mesh;
  private final GivenValues given;
  private final Points points;
  private final CameraSpaces camera;
  private final @Nullable RayCaster caster;

  /** For each point of the batch, what its last ray met. */
  private final @Nullable Traced[] traced;

  private boolean anyTraced;

  SceneServices(Stage stage, Points points) {
    this.points = points;
    mesh = stage.scene().mesh();
    given = stage.settings().given();
    camera =
        new CameraSpaces(
            stage.scene().camera(), stage.settings().width(), stage.settings().height());
    Bvh bvh = stage.bvh();
    caster = bvh == null ? null : new RayCaster(bvh);
    traced = new Traced[points.hits.length];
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
      result.setFloat(0, points.uv.x[point], points.uvDx.x[point], points.uvDy.x[point]);
    } else if (name.equals("t") && result.type().equals(DataType.FLOAT)) {
      result.setFloat(0, points.uv.y[point], points.uvDx.y[point], points.uvDy.y[point]);
    } else {
      result.holdsForAll();
    }
  }

  @Override
  public boolean trace(int point, Ray ray) {
    traced[point] = null;
    Vec3 towards = vector(ray, Ray.Part.DIRECTION);
    Vec3 origin = vector(ray, Ray.Part.ORIGIN);
    if (caster == null || !towards.hasDirection() || !Float.isFinite(origin.length())) {
      return false;
    }
    Vec3 direction = towards.normalized();
    Hit from = points.hits[point];
    boolean fromSurface = origin.equals(from.position());
    float near = Scalars.clamp(ray.minDistance(), 0, Float.MAX_VALUE);
    int triangle =
        caster.nearest(
            (fromSurface ? from.originTowards(direction) : origin).plus(direction, near),
            direction,
            Scalars.clamp(ray.maxDistance() - near, 0, Float.MAX_VALUE),
            fromSurface ? from.triangle() : RayCaster.NOTHING);
    if (triangle == RayCaster.NOTHING) {
      return false;
    }
    Beam beam = new Beam(direction, 0, 0, from.beam().type());
    Hit hit = Hit.on(mesh, triangle, caster.second(), caster.third(), beam);
    traced[point] = new Traced(hit, near + caster.distance());
    anyTraced = true;
    return true;
  }

  private static Vec3 vector(Ray ray, Ray.Part part) {
    return new Vec3(ray.get(part, 0), ray.get(part, 1), ray.get(part, 2));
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
          case "P" -> result.set(value(met.hit.position()));
          case "N" -> result.set(value(met.hit.normal()));
          case "Ng" -> result.set(value(met.hit.flatNormal()));
          default -> false;
        };
  }

  private static Value value(Vec3 triple) {
    return Value.of(triple.x(), triple.y(), triple.z());
  }
}
