package dev.chiaro.internal.renderer.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each closure against itself, against a white furnace, and against known values. */
class LobesTest {
  private static final int ROWS = 8;
  private static final int COLUMNS = 12;
  private static final int STEPS = 20;
  private static final int SAMPLES = 1 << 16;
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
        "conductor_bsdf(N, T, 0.4, 0.4, 1.5, 2, \"ggx\", \"thinfilm_thickness\", 300.0)",
        "chiang_hair_bsdf(N, T, 1, 1, 1, 1.55, 0.1, 0.05, 0.3, 0.3, 0.2, 0.4, 0.55, 0.3)",
        "thinlayer(N, T, 1.8, 0.8, 0.3, 1, 1, 0.8, 0.4)",
        "sheen_bsdf(N, 0.9, 0.3)",
        "sheen_bsdf(N, 0.9, 0.4, \"mode\", 1)",
        "layer(dielectric_bsdf(N, T, 1, 0, 0.3, 0.3, 2, \"ggx\"), 0.5 * diffuse(N))"
      })
  void samplesFollowTheDensityAndCarryTheValue(String closure) {
    Surfaces surface = new Surfaces(closure);
    for (float cosine : COSINES) {
      surface.from(Surfaces.view(cosine));
      double[] excess = new double[ROWS * COLUMNS];
      for (Surfaces.Bounce bounce : surface.draw(SAMPLES)) {
        if (!bounce.weight().equals(Vec3.ZERO)) {
          assertEquals(1, bounce.direction().length(), 1e-4);
          excess[cellOf(bounce.direction())] += 1.0 / SAMPLES;
        }
      }
      // Even steps of latitude resolve the lobes near the poles.
      double value = 0;
      for (int y = 0; y < ROWS * STEPS; y++) {
        double angle = Math.PI * (y + 0.5) / (ROWS * STEPS);
        double area = 2 * Math.PI * Math.PI * Math.sin(angle) / (ROWS * COLUMNS * STEPS * STEPS);
        List<Vec3> lights = new ArrayList<>();
        for (int x = 0; x < COLUMNS * STEPS; x++) {
          lights.add(Directions.at((float) Math.cos(angle), (x + 0.5f) / (COLUMNS * STEPS)));
        }
        float[][] responses = surface.respond(lights);
        for (int x = 0; x < lights.size(); x++) {
          excess[cellOf(lights.get(x))] -= responses[x][3] * area;
          value += responses[x][0] * area;
        }
      }
      double misplaced = Arrays.stream(excess).map(Math::abs).sum();
      assertEquals(0, misplaced, 0.035, "the density, at the cosine " + cosine);
      assertEquals(value, surface.furnace().x(), 0.01, "the value, at " + cosine);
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
        "layer(dielectric_bsdf(N, T, 1, 0, 0, 0, 1.5, \"ggx\"), dielectric_bsdf(N, T, 0, 1, 0, 0, 1.5, \"ggx\"))",
        "layer(dielectric_bsdf(N, T, 1, 0, 0, 0, 1.5, \"ggx\", \"thinfilm_thickness\", 400.0, \"thinfilm_ior\", 2.0), diffuse(N))",
        "chiang_hair_bsdf(N, T, 1, 1, 1, 1.55, 0.1, 0.05, 0.3, 0.3, 0.2, 0.4, 0.5, 0)",
        "thinlayer(N, T, 1.5, 0.7, 0, 1, 1, 1, 0)",
        "layer(sheen_bsdf(N, 1, 0.3), diffuse(N))",
        "layer(sheen_bsdf(N, 1, 0.6, \"mode\", 1), diffuse(N))",
        "layer(0.3 * reflection(N, 2) + 0.4 * diffuse(N), translucent(N))",
        "layer(0.5 * layer(reflection(N, 2), 0.5 * diffuse(N)), diffuse(N))"
      })
  void whatAbsorbsNothingVanishesInAFurnace(String closure) {
    Surfaces surface = new Surfaces(closure);
    for (float cosine : COSINES) {
      for (boolean inside : new boolean[] {false, true}) {
        assertEquals(
            1,
            surface.from(Surfaces.view(cosine), inside).furnace().y(),
            0.025,
            cosine + ", inside " + inside);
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
    float forth = surface.from(a).respond(List.of(b))[0][0] / b.z();
    assertTrue(forth > 1e-3);
    assertEquals(forth, surface.from(b).respond(List.of(a))[0][0] / a.z(), 1e-4 * forth);
    for (float cosine : COSINES) {
      assertTrue(surface.from(Surfaces.view(cosine)).furnace().x() < 1.005);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        // A clear sheet head-on reflects 2 R / (1 + R).
        "thinlayer(N, T, 1.5, 0, 0, 1, 1, 0, 0) | 1 | 0.0769",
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
        // A film of no thickness changes nothing. A quarter wave of red at the root of the index
        // lets all through.
        "conductor_bsdf(N, T, 0, 0, 0.5, 2, \"ggx\", \"thinfilm_thickness\", 0.001) | 1 | 0.68",
        "dielectric_bsdf(N, T, 1, 0, 0, 0, 2.25, \"ggx\", \"thinfilm_thickness\", 102.0) | 1 | 0",
        "0.5 * layer(reflection(N, 1.5), 0.5 * diffuse(N)) | 1 | 0.26",
        "layer(dielectric_bsdf(N, T, 0, 0, 0, 0, 1.5, \"ggx\", \"absorption\", color(1)),"
            + " diffuse(N)) | 1 | 0.36788"
      })
  void albedosHaveTheirKnownValues(String closure, float cosine, float albedo) {
    assertEquals(albedo, new Surfaces(closure).from(Surfaces.view(cosine)).furnace().x(), 0.002);
  }

  @Test
  void refractionFollowsSnellsLaw() {
    Vec3 bent =
        new Surfaces("refraction(N, 1.6)").from(Surfaces.view(0.6f)).draw(1).getFirst().direction();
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
      assertTrue(Float.isFinite(surface.from(Surfaces.view(cosine)).furnace().length()));
    }
  }

  @Test
  void emissionAddsUpAndACoatDimsIt() {
    Surfaces lamp =
        new Surfaces("2 * emission() + layer(reflection(N, 1.5), uniform_edf(color(1, 0, 10)))");
    Vec3 light = lamp.from(Vec3.Z).emission();
    assertEquals(2.96, light.x(), 1e-5);
    assertEquals(2, light.y(), 1e-5);
  }

  @Test
  void aMediumLeavesItsColourAtItsDepthAndScattersForwards() {
    float[][] flights =
        new Surfaces("layer(transparent(), medium_vdf(0.5, 2, color(0.25, 0.5, 1), 0.6, 1.5, 0))")
            .from(Vec3.Z)
            .run("check_flight", Checks.numbers(SAMPLES));
    assertEquals(0.25, flights[0][3], 1e-6);
    double through = 0;
    double scattered = 0;
    double forward = 0;
    for (float[] flight : flights) {
      through += flight[0];
      scattered += flight[1];
      forward += flight[2];
    }
    assertEquals(0.25, through / SAMPLES, 0.005);
    assertEquals(0.5 * 0.75, scattered / SAMPLES, 0.005);
    assertEquals(0.6, forward / SAMPLES, 0.005);
  }
}
