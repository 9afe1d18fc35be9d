package dev.chiaro.internal.renderer.bsdf;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Sobol;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each closure against itself, against a white furnace, and against known values. */
class LobesTest {
  private static final int ROWS = 8;
  private static final int COLUMNS = 12;
  private static final int STEPS = 20;
  private static final int SAMPLES = 1 << 14;
  private static final float[] COSINES = {0.98f, 0.6f, 0.2f};

  @ParameterizedTest
  @ValueSource(
      strings = {
        "diffuse(N)",
        "translucent(N)",
        "oren_nayar(N, 0.7)",
        "phong(N, 12)",
        "ward(N, T, 0.2, 0.45)",
        "microfacet(\"ggx\", N, T, 0.25, 0.5, 0, 0)",
        "microfacet(\"ggx\", N, T, 0.5, 0.6, 1.7, 1)",
        "microfacet(\"ggx\", N, T, 0.6, 0.5, 0.6, 2)",
        "microfacet(\"beckmann\", N, T, 0.5, 0.25, 1.5, 0)",
        "microfacet(\"beckmann\", N, T, 0.6, 0.6, 1.7, 2)",
        "microfacet(\"ggx\", N, 0.5, 0.6, 1) + microfacet(\"ggx\", N, 0.5, 0.6, 0)",
        "oren_nayar_diffuse_bsdf(N, 0.8, 1, \"energy_compensation\", 1)",
        "burley_diffuse_bsdf(N, 0.8, 0.7)",
        "dielectric_bsdf(N, T, 1, 0, 0.3, 0.5, 1.5, \"ggx\")",
        "dielectric_bsdf(N, T, 0.5, color(1, 0.5, 0.2), 0.5, 0.6, 1.8, \"ggx\")",
        "conductor_bsdf(N, T, 0.4, 0.25, color(0.2, 0.9, 1.1), color(3.9, 2.4, 2.1), \"ggx\")",
        "generalized_schlick_bsdf(N, T, 1, 1, 0.6, 0.6, 0.1, 0.8, 3, \"ggx\")",
        "translucent_bsdf(N, 0.7) + subsurface_bssrdf(N, 0.2, 1, 0)",
        "sheen_bsdf(N, 0.9, 0.3)",
        "sheen_bsdf(N, 0.9, 0.4, \"mode\", 1)",
        "layer(dielectric_bsdf(N, T, 1, 0, 0.3, 0.3, 2, \"ggx\"), 0.5 * diffuse(N))"
      })
  void samplesFollowTheDensityAndCarryTheValue(String closure) {
    Surfaces surface = new Surfaces(closure);
    for (float cosine : COSINES) {
      Bsdf bsdf = surface.from(Surfaces.view(cosine));
      double[] excess = new double[ROWS * COLUMNS];
      for (int i = 0; i < SAMPLES; i++) {
        Bsdf.Bounce bounce = Surfaces.draw(bsdf, i);
        if (bounce != null) {
          assertEquals(1, bounce.direction().length(), 1e-4);
          excess[cellOf(bounce.direction())] += 1.0 / SAMPLES;
        }
      }
      // Even steps of latitude resolve the lobes near the poles.
      double value = 0;
      for (int y = 0; y < ROWS * STEPS; y++) {
        double angle = Math.PI * (y + 0.5) / (ROWS * STEPS);
        double area = 2 * Math.PI * Math.PI * Math.sin(angle) / (ROWS * COLUMNS * STEPS * STEPS);
        for (int x = 0; x < COLUMNS * STEPS; x++) {
          Vec3 light = Directions.at((float) Math.cos(angle), (x + 0.5f) / (COLUMNS * STEPS));
          Response response = bsdf.evaluate(light);
          excess[cellOf(light)] -= response.density() * area;
          value += response.value().red() * area;
        }
      }
      double misplaced = Arrays.stream(excess).map(Math::abs).sum();
      assertEquals(0, misplaced, 0.035, "the density, at the cosine " + cosine);
      assertEquals(value, Surfaces.furnace(bsdf).red(), 0.01, "the value, at " + cosine);
    }
  }

  private static int cellOf(Vec3 direction) {
    double turns = Math.atan2(direction.y(), direction.x()) / (2 * Math.PI) + 1;
    int row = (int) (Math.acos(Math.clamp(direction.z(), -1, 1)) / Math.PI * ROWS);
    return Math.min(row, ROWS - 1) * COLUMNS + (int) (turns * COLUMNS) % COLUMNS;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "diffuse(N)",
        "0.5 * translucent(N) + 0.25 * transparent() + 0.25 * transparent_bsdf()",
        "reflection(N)",
        "reflection(N, 1.5) + refraction(N, 1.5)",
        "reflection(N, 0.7) + refraction(N, 0.7)",
        "microfacet(\"beckmann\", N, 0, 1.5, 2)",
        "microfacet(\"ggx\", N, 0.3, 1, 2)",
        "oren_nayar_diffuse_bsdf(N, 1, 1, \"energy_compensation\", 1)",
        "conductor_bsdf(N, T, 0.7, 0.7, 0, 100, \"ggx\")",
        "generalized_schlick_bsdf(N, T, 1, 0, 0.25, 0.25, 1, 1, 5, \"ggx\")",
        "dielectric_bsdf(N, T, 1, 1, 0, 0, 1.5, \"ggx\")",
        "dielectric_bsdf(N, T, 1, 1, 0.6, 0.6, 1.5, \"ggx\")",
        "layer(dielectric_bsdf(N, T, 1, 0, 0.2, 0.2, 1.6, \"ggx\"), diffuse(N))",
        "layer(sheen_bsdf(N, 1, 0.3), diffuse(N))",
        "layer(sheen_bsdf(N, 1, 0.6, \"mode\", 1), diffuse(N))",
        "layer(0.3 * reflection(N, 2) + 0.4 * diffuse(N), translucent(N))",
        "layer(0.5 * layer(reflection(N, 2), 0.5 * diffuse(N)), diffuse(N))"
      })
  void whatAbsorbsNothingVanishesInAFurnace(String closure) {
    Surfaces surface = new Surfaces(closure);
    for (float cosine : COSINES) {
      for (boolean inside : new boolean[] {false, true}) {
        Bsdf bsdf = surface.read(Surfaces.view(cosine), inside).bsdf();
        assertEquals(1, Surfaces.furnace(bsdf).green(), 0.025, cosine + ", inside " + inside);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "oren_nayar(N, 0.5)",
        "phong(N, 5)",
        "ward(N, T, 0.3, 0.2)",
        "microfacet(\"ggx\", N, T, 0.3, 0.5, 1.5, 0)",
        "microfacet(\"beckmann\", N, T, 0.3, 0.5, 0, 0)",
        "oren_nayar_diffuse_bsdf(N, 0.7, 0.8, \"energy_compensation\", 1)",
        "sheen_bsdf(N, 1, 0.4)"
      })
  void reflectionIsReciprocalAndGainsNothing(String closure) {
    Surfaces surface = new Surfaces(closure);
    Vec3 a = Directions.at(0.8f, 0.05f);
    Vec3 b = Directions.at(0.45f, 0.48f);
    float forth = surface.from(a).evaluate(b).value().red() / b.z();
    assertTrue(forth > 1e-3);
    assertEquals(forth, surface.from(b).evaluate(a).value().red() / a.z(), 1e-4 * forth);
    for (float cosine : COSINES) {
      assertTrue(Surfaces.furnace(surface.from(Surfaces.view(cosine))).red() < 1.005);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        // Fresnel head-on, and at Brewster's angle, where only one polarisation is left.
        "reflection(N, 1.5) | 1 | 0.04",
        "reflection(N, 1.5) | 0.5547 | 0.07396",
        "refraction(N, 1 / 1.5) | 0.7 | 0",
        "dielectric_bsdf(N, T, 1, 0, 0, 0, 2, \"ggx\") | 1 | 0.11111",
        // ((n - 1)^2 + k^2) / ((n + 1)^2 + k^2), and with k = 0 the dielectric again.
        "conductor_bsdf(N, T, 0, 0, 0.5, 2, \"ggx\") | 1 | 0.68",
        "conductor_bsdf(N, T, 0, 0, 1.5, 0, \"ggx\") | 0.5547 | 0.07396",
        "generalized_schlick_bsdf(N, T, 1, 0, 0, 0, 0.2, 0.6, 2, \"ggx\") | 0.5 | 0.3",
        // Head-on, Oren-Nayar is 1 - 0.5 s^2 / (s^2 + 0.33) and smooth Burley 1 - 0.5 / 21.
        "oren_nayar(N, 1) | 1 | 0.62406",
        "burley_diffuse_bsdf(N, 1, 0) | 1 | 0.97619",
        "phong(N, 20) | 1 | 1",
        "0.5 * layer(reflection(N, 1.5), 0.5 * diffuse(N)) | 1 | 0.26",
        "layer(dielectric_bsdf(N, T, 0, 0, 0, 0, 1.5, \"ggx\", \"absorption\", color(1)),"
            + " diffuse(N)) | 1 | 0.36788"
      })
  void albedosHaveTheirKnownValues(String closure, float cosine, float albedo) {
    Bsdf bsdf = new Surfaces(closure).from(Surfaces.view(cosine));
    assertEquals(albedo, Surfaces.furnace(bsdf).red(), 0.002);
  }

  @Test
  void refractionFollowsSnellsLaw() {
    Vec3 bent =
        Surfaces.draw(new Surfaces("refraction(N, 1.6)").from(Surfaces.view(0.6f)), 0).direction();
    assertEquals(-Math.sqrt(1 - 0.5 * 0.5), bent.z(), 1e-5);
  }

  @Test
  void oddArgumentsGiveFiniteWeights() {
    Surfaces surface =
        new Surfaces(
            """
            diffuse(0) + ward(N, N, 0, -1) + phong(3 * N, -2) + microfacet("x", -N, 9, -1, 7)
            + conductor_bsdf(-N, 0, -1, 50, 0, 0, "") + sheen_bsdf(normal(1, 0, 0), 1, 0, "mode", 1)
            + dielectric_bsdf(N, T, 1, 1, 0, 3, 0, "") + -0.5 * diffuse(N)
            """);
    for (float cosine : new float[] {1, 0.5f, 1e-5f}) {
      assertTrue(Surfaces.furnace(surface.from(Surfaces.view(cosine))).isFinite());
    }
  }

  @Test
  void emissionAddsUpAndACoatDimsIt() {
    Surfaces lamp =
        new Surfaces("2 * emission() + layer(reflection(N, 1.5), uniform_edf(color(1, 0, 10)))");
    Rgb light = lamp.read(Vec3.Z, false).emission();
    assertEquals(2.96, light.red(), 1e-5);
    assertEquals(2, light.green(), 1e-5);
  }

  @Test
  void aMediumLeavesItsColourAtItsDepthAndScattersForwards() {
    Medium medium =
        new Surfaces("layer(transparent(), medium_vdf(0.5, 2, color(0.25, 0.5, 1), 0.6, 1.5, 0))")
            .read(Vec3.Z, false)
            .medium();
    assertEquals(0.25, medium.transmittance(2).red(), 1e-6);
    double through = 0;
    double scattered = 0;
    double forward = 0;
    for (int i = 0; i < SAMPLES; i++) {
      Sobol.Pair pair = Sobol.pair(0, i, 0);
      Medium.Flight flight = medium.fly(2, pair.u(), pair.v());
      through += flight.distance() > 2 ? flight.weight().red() : 0;
      scattered += flight.distance() > 2 ? 0 : flight.weight().red();
      forward += medium.scatter(Vec3.Z, pair.u(), pair.v()).z();
    }
    assertEquals(0.25, through / SAMPLES, 0.005);
    assertEquals(0.5 * 0.75, scattered / SAMPLES, 0.005);
    assertEquals(0.6, forward / SAMPLES, 0.005);
  }
}
