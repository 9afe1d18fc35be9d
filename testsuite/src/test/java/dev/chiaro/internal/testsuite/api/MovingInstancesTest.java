package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.Backend;
import dev.chiaro.Datum;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.Ray;
import dev.chiaro.RayBatch;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.TextureLookup;
import dev.chiaro.TextureSystem;
import dev.chiaro.internal.testing.Hosts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each point of a batch has its own object, time and ray type. */
class MovingInstancesTest {
  private static final int INSTANCES = 97;
  private static final Shader LOCAL =
      Hosts.compile(
          """
          shader local(output point at = 0, output int seen = 0) {
            at = transform("object", P);
            seen = raytype("shadow") + 2 * raytype("glossy") + 4 * raytype("unknown");
          }
          """);

  private final int[] instance = new int[POINTS];
  private final float[] time = new float[POINTS];
  private final float[] at = new float[3 * POINTS];
  private final int[] seen = new int[POINTS];

  MovingInstancesTest() {
    for (int point = 0; point < POINTS; point++) {
      instance[point] = point * 31 % INSTANCES;
      time[point] = point % 8 / 8f;
    }
  }

  /** An instance is twice its object's size, and moves along y. */
  private static void place(int instance, float time, float[] matrices, int start) {
    float[] matrix = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, (float) instance, time, 0, 1};
    System.arraycopy(matrix, 0, matrices, start, matrix.length);
  }

  private ShadingContext bind(ShadingSystem system, RendererServices services) {
    ShaderGroup group =
        system.newGroup("g").layer("a", LOCAL).output("a", "at").output("a", "seen").build();
    return group
        .newContext(services)
        .input(Global.P, PointArray.of(Hosts.ramp(POINTS), new float[POINTS], new float[POINTS]))
        .input(Global.TIME, PointArray.of(time))
        .output("a", "at", PointArray.interleaved(at, 0, 3))
        .output("a", "seen", PointArray.of(seen));
  }

  private void assertPositions(boolean moving) {
    for (int point = 0; point < POINTS; point++) {
      assertEquals((point - instance[point]) / 2f, at[3 * point]);
      assertEquals(moving ? -time[point] / 2 : 0, at[3 * point + 1], 0);
    }
  }

  @ParameterizedTest
  @EnumSource
  void matricesAndRayTypesAreInputs(Backend backend) {
    ShadingSystem system =
        ShadingSystem.builder()
            .backend(backend)
            .inputSpace("object")
            .rayTypes("camera", "shadow", "glossy")
            .build();
    float[] matrices = new float[16 * POINTS];
    int[] rays = new int[POINTS];
    for (int point = 0; point < POINTS; point++) {
      place(instance[point], time[point], matrices, 16 * point);
      rays[point] = point % 8;
    }
    ShadingContext context = bind(system, NO_SERVICES).rayTypes(PointArray.of(rays));
    assertThrows(IllegalStateException.class, () -> context.shade(0, POINTS));
    context.space("object", PointArray.interleaved(matrices, 0, 16)).shade(0, POINTS);
    assertPositions(true);
    assertArrayEquals(Arrays.stream(rays).map(bits -> bits >> 1).toArray(), seen);

    for (int i = 0; i < INSTANCES; i++) {
      place(i, 0, matrices, 16 * i);
    }
    context
        .space("object", PointArray.interleaved(matrices, 0, 16).indexedBy(instance))
        .shade(0, POINTS);
    assertPositions(false);
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void aServiceGetsThePointAndItsTimeAndNeedsNoInverse(Backend backend) {
    RendererServices services =
        new RendererServices() {
          @Override
          public boolean toCommon(int point, float when, String space, float[] matrix) {
            place(instance[point], when, matrix, 0);
            return space.equals("object");
          }
        };
    bind(Hosts.system(backend), services).shade(0, POINTS);
    assertPositions(true);
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void equalLookUpsOfTwoPointsAreNotMerged(Backend backend) {
    List<String> resolved = new ArrayList<>();
    TextureSystem textures =
        new TextureSystem() {
          @Override
          public Object handle(String file) {
            resolved.add(file);
            return 1000f;
          }

          @Override
          public boolean texture(TextureLookup lookup) {
            lookup.set(
                0, (Float) lookup.handle() + instance[lookup.shadingPoint()] + lookup.time(), 0, 0);
            return true;
          }
        };
    ShadingSystem system = ShadingSystem.builder().backend(backend).textures(textures).build();
    Shader shader =
        Hosts.compile("shader s(output float out = 0) { out = texture(\"skin\", 0.5, 0.5); }");
    ShaderGroup group = system.newGroup("g").layer("main", shader).output("main", "out").build();
    float[] out = new float[POINTS];
    Hosts.bind(group.newContext(NO_SERVICES), out)
        .input(Global.TIME, PointArray.of(time))
        .shade(0, POINTS);
    for (int point = 0; point < POINTS; point++) {
      assertEquals(1000f + instance[point] + time[point], out[point]);
    }
    assertEquals(List.of("skin"), resolved);
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void attributesAndBatchesOfRaysKnowTheTime(Backend backend) {
    RendererServices services =
        new RendererServices() {
          @Override
          public void attribute(int point, String object, String name, int index, Datum result) {
            result.setFloat(0, result.time());
          }

          @Override
          public boolean trace(int point, Ray ray) {
            return ray.time() >= 0.5f;
          }

          @Override
          public void trace(RayBatch rays) {
            for (int i = 0; i < rays.count(); i++) {
              if (rays.ray(i).time() >= 0.5f
                  && rays.ray(i).get(Ray.Part.ORIGIN, 0) == (float) rays.point(i)) {
                rays.hit(i);
              }
            }
          }
        };
    ShaderGroup group =
        Hosts.group(backend, "getattribute(\"a\", out); out += trace(point(u), N);");
    float[] out = new float[POINTS];
    Hosts.bind(group.newContext(services), out)
        .input(Global.TIME, PointArray.of(time))
        .shade(0, POINTS);
    for (int point = 0; point < POINTS; point++) {
      assertEquals(time[point] + (time[point] >= 0.5f ? 1 : 0), out[point]);
    }
  }
}
