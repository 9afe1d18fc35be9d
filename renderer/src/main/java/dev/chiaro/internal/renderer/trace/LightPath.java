package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.bsdf.Medium;
import dev.chiaro.internal.renderer.geometry.RayCaster;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Sobol;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Camera;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.shading.Beam;
import dev.chiaro.internal.renderer.shading.RayType;
import org.jspecify.annotations.Nullable;

/** A path that is being traced from the camera. */
final class LightPath {
  /** What a path draws a pair of numbers for, at each bounce. */
  static final int FOR_LIGHT = 1;

  static final int FOR_DIRECTION = 2;
  static final int FOR_CHOICES = 3;
  static final int FOR_FLIGHT = 4;

  private final Film.Run run;
  private final int number;
  private final int pixel;
  private final int sample;

  Vec3 origin;
  Vec3 direction;

  /** The triangle that it leaves. */
  int triangle = RayCaster.NOTHING;

  /** How likely its direction was, for each steradian; infinite if no light could be aimed at. */
  float density = Float.POSITIVE_INFINITY;

  /** The width of its beam at the origin, and how that grows with distance. */
  float width;

  float spread;

  /** The roughness of its last bounce. */
  float blur;

  /** How far it went to its hit. */
  float distance;

  int bounces;
  @Nullable Medium medium;
  Rgb throughput = Rgb.WHITE;
  Rgb radiance = Rgb.BLACK;

  /** The factor of the emission of the light that it has aimed at. */
  Rgb lightWeight = Rgb.BLACK;

  /** Whether it has another ray to trace. */
  boolean goesOn = true;

  /** Starts the next path of a run. */
  LightPath(Film.Run run, Camera camera, Settings settings) {
    this.run = run;
    number = run.next();
    pixel = run.pixel(number);
    sample = run.sample(number);
    int row = pixel / settings.width();
    float x = pixel % settings.width() + 0.5f;
    float y = row + 0.5f;
    if (settings.jitter()) {
      Sobol.Pair jitter = Sobol.pair(pixel, sample, 0);
      x += tent(jitter.u());
      y += tent(jitter.v());
    }
    origin = camera.eye();
    direction = camera.direction(x, y, settings.width(), settings.height());
    spread = camera.pixelAngle(direction, settings.height());
  }

  /** A number between -1 and 1 whose density falls straight from the middle. */
  private static float tent(float u) {
    return Math.copySign(1 - Scalars.root(1 - Math.abs(2 * u - 1)), u - 0.5f);
  }

  Sobol.Pair draw(int use) {
    return Sobol.pair(pixel, sample, FOR_FLIGHT * bounces + use);
  }

  /** Its beam after some distance. */
  Beam beam(float length) {
    RayType type = bounces == 0 ? RayType.CAMERA : RayType.BOUNCE;
    return new Beam(direction, width + spread * length, spread, type);
  }

  /** Takes in light that arrives along its ray. */
  void gather(Rgb light) {
    radiance = radiance.plus(throughput.times(light));
  }

  void end() {
    run.end(number, radiance);
  }
}
