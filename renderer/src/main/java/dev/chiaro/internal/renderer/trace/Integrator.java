package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.bsdf.Bsdf;
import dev.chiaro.internal.renderer.bsdf.ClosureReader;
import dev.chiaro.internal.renderer.bsdf.Medium;
import dev.chiaro.internal.renderer.bsdf.Response;
import dev.chiaro.internal.renderer.bsdf.Viewpoint;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.RayCaster;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Sobol;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.scene.Settings.View;
import dev.chiaro.internal.renderer.shading.Beam;
import dev.chiaro.internal.renderer.shading.Hit;
import dev.chiaro.internal.renderer.shading.HitQueue;
import dev.chiaro.internal.renderer.shading.RayType;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.renderer.shading.UvChart;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes paths one bounce further. At each hit it aims at one light and at the background, and draws
 * the next direction from the surface; the power heuristic weighs these against each other (Veach,
 * 1997).
 */
final class Integrator {
  /** From here on even a path that loses nothing may be ended, so that all paths end. */
  private static final int LONG_PATH = 256;

  /** A shadow ray stops this much short, so as not to meet the neighbours of its light. */
  private static final float SHADOW_REACH = 0.9999f;

  private static final float FAR = Float.POSITIVE_INFINITY;

  private final Mesh mesh;
  private final Settings settings;
  private final Scene.@Nullable Background background;
  private final Lights lights;
  private final @Nullable Environment environment;
  private final LightPath[] paths;
  private final RayCaster caster;
  private final Shading shading;
  private final HitQueue hits;
  private final HitQueue lightHits;

  Integrator(Stage stage, Lights lights, @Nullable Environment environment, LightPath[] paths) {
    this.lights = lights;
    this.environment = environment;
    this.paths = paths;
    mesh = stage.scene().mesh();
    settings = stage.settings();
    background = stage.scene().background();
    caster = new RayCaster(Objects.requireNonNull(stage.bvh()));
    shading = Shading.ofSurfaces(stage);
    hits = shading.newQueue();
    lightHits = shading.newQueue();
  }

  /** Advances the first {@code count} paths. */
  void advance(int count) {
    for (int i = 0; i < count; i++) {
      cast(i);
    }
    shading.shade(hits, this::arrive);
    shading.shade(
        lightHits,
        (index, _) -> {
          LightPath path = paths[index];
          path.radiance = path.radiance.plus(path.lightWeight.times(shading.read(null).emission()));
        });
  }

  private void cast(int index) {
    LightPath path = paths[index];
    path.goesOn = false;
    int triangle = caster.nearest(path.origin, path.direction, FAR, path.triangle);
    path.distance = caster.distance();
    if (path.medium != null && isScattered(path, path.medium)) {
      return;
    }
    if (triangle == RayCaster.NOTHING) {
      escape(index, path);
      return;
    }
    Hit hit = Hit.on(mesh, triangle, caster.second(), caster.third(), path.beam(path.distance));
    if (settings.view() != View.LIGHT && settings.view() != View.ALBEDO) {
      path.gather(shown(hit));
    } else if (shading.canShade(mesh.material(triangle))) {
      hits.add(mesh.material(triangle), index, hit);
    }
  }

  private Rgb shown(Hit hit) {
    UvChart chart = UvChart.of(mesh, hit.triangle());
    return switch (settings.view()) {
      case NORMAL -> asColor(hit.normal());
      case U_TANGENT -> asColor(chart.alongU().normalized());
      case V_TANGENT -> asColor(chart.alongV().normalized());
      case UV -> new Rgb(chart.uv(hit).x(), chart.uv(hit).y(), 0);
      case FLAT_NORMAL, LIGHT, ALBEDO -> asColor(hit.flatNormal());
    };
  }

  private static Rgb asColor(Vec3 unit) {
    return new Rgb(unit.x(), unit.y(), unit.z()).plus(Rgb.WHITE).times(0.5f);
  }

  /** Takes a path through a medium, and returns whether it was stopped before its hit. */
  private boolean isScattered(LightPath path, Medium medium) {
    Sobol.Pair numbers = path.draw(LightPath.FOR_FLIGHT);
    Medium.Flight flight = medium.fly(path.distance, numbers.u(), numbers.v());
    path.throughput = path.throughput.times(flight.weight());
    if (flight.distance() == FAR) {
      return false;
    }
    if (path.bounces < settings.maxBounces()) {
      Sobol.Pair turn = path.draw(LightPath.FOR_DIRECTION);
      path.origin = path.origin.plus(path.direction, flight.distance());
      path.triangle = RayCaster.NOTHING;
      Vec3 direction = medium.scatter(path.direction, turn.u(), turn.v());
      goOn(path, new Bsdf.Bounce(direction, Rgb.WHITE, Float.POSITIVE_INFINITY, path.blur));
    }
    return true;
  }

  private void escape(int index, LightPath path) {
    if (environment != null && path.bounces > 0) {
      Environment.Light light = environment.from(path.direction);
      path.gather(light.radiance().times(share(path.density, light.density())));
    } else if (background != null && shading.canShade(background.material())) {
      // A blurred background would light the scene wrongly, so only the camera's rays filter it.
      Beam beam = path.bounces == 0 ? path.beam(0) : new Beam(path.direction, 0, 0, RayType.BOUNCE);
      hits.add(background.material(), index, Hit.background(beam));
    }
  }

  private void arrive(int index, Hit hit) {
    LightPath path = paths[index];
    boolean ends = hit.isBackground() || path.bounces >= settings.maxBounces();
    Vec3 view = path.direction.negated();
    ClosureReader surface =
        shading.read(ends ? null : new Viewpoint(view, hit.normal(), hit.backfacing(), path.blur));
    if (!surface.emission().equals(Rgb.BLACK)) {
      path.gather(
          surface.emission().times(share(path.density, lights.density(hit, path.distance))));
    }
    if (settings.view() == View.ALBEDO) {
      path.gather(surface.bsdf().albedo().times(settings.albedoScale()));
    } else if (surface.bsdf().prepare(path.throughput)) {
      Sobol.Pair numbers = path.draw(LightPath.FOR_LIGHT);
      if (environment != null) {
        aimAtBackground(path, hit, surface, environment.sample(numbers.u(), numbers.v()));
      }
      if (!lights.isEmpty()) {
        aimAtLight(index, hit, surface, lights.sample(numbers.u(), numbers.v()));
      }
      bounce(path, hit, surface);
    }
  }

  private void aimAtBackground(
      LightPath path, Hit hit, ClosureReader surface, Environment.Light light) {
    Vec3 direction = light.direction();
    Rgb weight = weigh(path, hit, surface, direction, FAR, light.density()).times(light.radiance());
    if (!weight.isBlack()
        && !caster.isBlocked(
            hit.originTowards(direction), direction, FAR, hit.triangle(), RayCaster.NOTHING)) {
      path.gather(weight);
    }
  }

  private void aimAtLight(int index, Hit hit, ClosureReader surface, Lights.Point point) {
    LightPath path = paths[index];
    Vec3 target = mesh.position(point.triangle(), point.second(), point.third());
    Vec3 origin = hit.originTowards(target.minus(hit.position()));
    Vec3 offset = target.minus(origin);
    float distance = offset.length();
    if (point.triangle() == hit.triangle() || distance == 0) {
      return;
    }
    Vec3 direction = offset.times(1 / distance);
    Beam beam = new Beam(direction, hit.beam().width(), 0, RayType.SHADOW);
    Hit light = Hit.on(mesh, point.triangle(), point.second(), point.third(), beam);
    Rgb weight = weigh(path, hit, surface, direction, distance, lights.density(light, distance));
    if (!weight.isBlack()
        && !caster.isBlocked(
            origin, direction, SHADOW_REACH * distance, hit.triangle(), point.triangle())) {
      path.lightWeight = path.throughput.times(weight);
      lightHits.add(mesh.material(point.triangle()), index, light);
    }
  }

  /** The factor of light that was aimed at, from some distance and with some density. */
  private Rgb weigh(
      LightPath path,
      Hit hit,
      ClosureReader surface,
      Vec3 direction,
      float distance,
      float density) {
    Response response = surface.bsdf().evaluate(direction);
    Rgb weight = response.value().times(share(density, response.density()) / density);
    Medium medium = mediumTowards(path, hit, surface, direction);
    return medium == null ? weight : weight.times(medium.transmittance(distance));
  }

  /** The power heuristic's share for the way of sampling that was used. */
  private static float share(float used, float other) {
    return used == Float.POSITIVE_INFINITY ? 1 : 1 / (1 + Scalars.square(other / used));
  }

  /** Media do not nest: a path that crosses a surface leaves whatever it was in. */
  private @Nullable Medium mediumTowards(
      LightPath path, Hit hit, ClosureReader surface, Vec3 direction) {
    if (!settings.media() || direction.dot(hit.flatNormal()) > 0) {
      return path.medium;
    }
    return hit.backfacing() ? null : surface.medium();
  }

  private void bounce(LightPath path, Hit hit, ClosureReader surface) {
    Sobol.Pair numbers = path.draw(LightPath.FOR_DIRECTION);
    Bsdf.Bounce bounce =
        surface.bsdf().sample(numbers.u(), numbers.v(), path.draw(LightPath.FOR_CHOICES).u());
    if (bounce != null && bounce.direction().hasDirection()) {
      path.origin = hit.originTowards(bounce.direction());
      path.triangle = hit.triangle();
      path.width = hit.beam().width();
      path.medium = mediumTowards(path, hit, surface, bounce.direction());
      goOn(path, bounce);
    }
  }

  /** Turns a path into a new direction, unless Russian roulette ends it. */
  private void goOn(LightPath path, Bsdf.Bounce bounce) {
    Rgb throughput = path.throughput.times(bounce.weight());
    float survival = 1;
    if (path.bounces >= Math.min(settings.rouletteDepth(), LONG_PATH)) {
      survival = Math.min(throughput.max(), path.bounces < LONG_PATH ? 1 : 0.95f);
      if (!(path.draw(LightPath.FOR_CHOICES).v() < survival)) {
        return;
      }
    }
    path.throughput = throughput.times(1 / survival);
    path.direction = bounce.direction().normalized();
    path.density = bounce.density();
    path.blur = Math.min(bounce.roughness(), 1);
    path.spread = Math.max(path.spread, bounce.roughness());
    path.bounces++;
    path.goesOn = !throughput.isBlack() && throughput.isFinite();
  }
}
