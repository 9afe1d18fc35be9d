package dev.chiaro.internal.testsuite.api;

import static dev.chiaro.internal.testing.Hosts.NO_SERVICES;
import static dev.chiaro.internal.testing.Hosts.POINTS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.CloudSearch;
import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.testing.Hosts;
import dev.chiaro.internal.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Images that change, and point clouds that a host keeps itself. */
class HostDataTest {
  @ParameterizedTest
  @EnumSource
  void aRepaintedImageShowsOnceItIsInvalidated(Backend backend, @TempDir Path folder)
      throws IOException {
    ShadingSystem system = ShadingSystem.builder().backend(backend).imagePath(folder).build();
    Shader shader =
        Hosts.compile(
            "shader s(output float out = 0) { out = texture(\"a.tif\", 0.5, 0.5, \"missingcolor\", color(9), \"interp\", \"closest\"); }");
    float[] out = new float[20];
    ShadingContext context =
        Hosts.bind(
            system
                .newGroup("g")
                .layer("main", shader)
                .output("main", "out")
                .build()
                .newContext(NO_SERVICES),
            out);
    List<Float> seen = new ArrayList<>();
    Runnable look =
        () -> {
          context.shade(0, out.length);
          seen.add(out[19]);
        };
    look.run();
    paint(folder, 1);
    look.run();
    system.invalidateChangedImages();
    look.run();
    paint(folder, 2);
    system.invalidateImage("a.tif");
    look.run();
    paint(folder, 3);
    system.invalidateChangedImages();
    look.run();
    assertEquals(List.of(9f, 9f, 1f, 2f, 3f), seen);
  }

  private static void paint(Path folder, int value) throws IOException {
    Pictures.oiiotool(folder, "--pattern constant:color=" + value + " 8x8 1 -d float -o @a.tif");
    Files.setLastModifiedTime(folder.resolve("a.tif"), FileTime.fromMillis(1000L * value));
  }

  @ParameterizedTest
  @EnumSource(names = {"WIDE", "SCALAR", "VECTORS", "BYTECODE"})
  void aHostServesItsOwnClouds(Backend backend) {
    List<String> written = new ArrayList<>();
    RendererServices services =
        new RendererServices() {
          @Override
          public boolean searchCloud(int point, String cloud, CloudSearch search) {
            search.add(point, search.center(0), 3, 0);
            search.add(7, search.center(0), 0, 4);
            return true;
          }

          @Override
          public Value cloudAttribute(
              int point, String cloud, String name, int index, DataType type) {
            return Value.of(100f * index);
          }

          @Override
          public boolean writeCloud(int point, String cloud, Map<String, Value> attributes) {
            return written.add(cloud + " " + attributes.get("heat"));
          }
        };
    String statements =
        """
        float far[3], heat[3];
        int found = pointcloud_search("own", point(u, 0, 0), 5, 3, 1, "distance", far, "heat", heat);
        out = found + 10 * far[1] + heat[0];
        if (u == 2) pointcloud_write("own", P, "heat", out);
        """;
    assertArrayEquals(
        new float[] {42, 142, 242}, Hosts.shade(Hosts.group(backend, statements), services, 3));
    assertEquals(List.of("own float(242.0)"), written);
  }

  @ParameterizedTest
  @EnumSource
  void anAnswerForAllPointsReachesEachAndLastsOneCall(Backend backend) {
    float[] zoom = {2};
    int[] calls = {0};
    RendererServices services =
        new RendererServices() {
          @Override
          public void attribute(int point, String object, String name, int index, Datum result) {
            if (name.equals("own")) {
              result.setFloat(0, (float) point);
              return;
            }
            calls[0]++;
            result.holdsForAll();
            if (name.equals("zoom")) {
              result.setFloat(0, zoom[0], 0.5f, 0);
            }
          }
        };
    String statements =
        """
        float zoom = 0, none = 100, own = 0;
        if (int(u) % 5 == 2) getattribute("zoom", zoom);
        out = getattribute("none", none) + getattribute("own", own) + zoom + Dx(zoom) + none + own;
        """;
    float[] out = new float[POINTS];
    ShadingContext context = Hosts.bind(Hosts.group(backend, statements).newContext(services), out);
    for (; zoom[0] < 4; zoom[0]++) {
      context.shade(0, POINTS);
      for (int point = 0; point < POINTS; point++) {
        assertEquals(101 + point + (point % 5 == 2 ? zoom[0] + 0.5f : 0), out[point]);
      }
    }
    boolean leavesCallsOut =
        Set.of(Backend.WIDE, Backend.SCALAR, Backend.VECTORS).contains(backend);
    assertTrue(!leavesCallsOut || calls[0] < POINTS / 10, calls[0] + " calls");
  }

  @Test
  void errorsGoToTheLogger() {
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.chiaro");
    logger.setFilter(entry -> !logged.add(entry.getLevel() + " " + entry.getMessage()));
    try {
      Hosts.shade(Hosts.group(Backend.WIDE, "error(\"bad\"); warning(\"odd\");"), NO_SERVICES, 3);
    } finally {
      logger.setFilter(null);
    }
    assertEquals(
        List.of("SEVERE Shader error [test]: bad", "WARNING Shader warning [test]: odd"), logged);
  }
}
