package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PointCloudsTest {
  private static final String THREE_POINTS =
      """
      PGEOMETRY V5
      NPoints 3 NPrims 0
      NPointGroups 0 NPrimGroups 0
      NPointAttrib 4 NVertexAttrib 0 NPrimAttrib 0 NAttrib 0
      PointAttrib
      Cd 3 float 0 0 0
      pair 2 float 0 0
      id 1 int 0
      kind 1 index 2 oak "red \\"fir\\""
      0 0 0 1 (1 0 0  1 2  10  0)
      3 0 0 1 (0 1 0  3 4  11  1)
      0 1 0 1 (0 0 1  5 6  12  -1)
      """;

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void writeCloud() throws IOException {
    file = Files.writeString(folder.resolve("a cloud é.geo"), THREE_POINTS);
  }

  private String run(String flags, String statements) {
    return new Harness(folder)
        .body(flags, "string cloud = \"" + file + "\"; " + statements)
        .replace(file.toString(), "FILE");
  }

  @Test
  void searchGivesTheNearestFirstAndKeepsTheRestOfEachArray() {
    assertEquals(
        "2: 2 0 7, 1 2 7, 0 0 1 1 0 0 7 7 7",
        run(
            "",
            """
            int index[3] = {7, 7, 7}; float far[3] = {7, 7, 7}; color tint[3] = {7, 7, 7};
            int n = pointcloud_search(cloud, point(0, 2, 0), 3, 3, 1,
                                      "index", index, "distance", far, "Cd", tint);
            printf("%d: %d, %g, %g", n, index, far, tint);
            """));
  }

  @Test
  void theShortestArrayAndTheLimitBoundTheCount() {
    assertEquals(
        "2 1 3 0 0",
        run(
            "",
            """
            int two[2]; point five[5];
            printf("%d %d %d %d %d",
                   pointcloud_search(cloud, P, 9, 5, "index", two, "position", five),
                   pointcloud_search(cloud, P, 9, int(2 * u), "position", five),
                   pointcloud_search(cloud, P, 9, 1000000),
                   pointcloud_search(cloud, P, 9, -1, "index", two),
                   pointcloud_search("", P, 9, 1));
            """));
  }

  @Test
  void distancesHaveDerivativesAndAttributesHaveNone() {
    assertEquals(
        "1 0",
        run(
            "",
            """
            float far[1]; point at[1] = {P};
            pointcloud_search(cloud, P, 9, 1, "distance", far, "position", at);
            float direct = distance(P, at[0]);
            printf("%d %g", abs(Dx(far[0]) - Dx(direct)) + abs(Dy(far[0]) - Dy(direct)) < 1e-6
                            && Dx(direct) != 0, length(Dx(at[0])));
            """));
  }

  @Test
  void getReadsEachTypeWhateverTheLineEnds() throws IOException {
    Files.writeString(file, "\uFEFF" + THREE_POINTS.replace("\n", "\r\n"));
    assertEquals(
        "3: 11 12 10, 3 4 5 6 0 0, [red \"fir\"  oak]",
        run(
            "",
            """
            int index[3] = {1, 2, 0}, id[3]; float pairs[6]; string kind[3];
            int ok = pointcloud_get(cloud, index, 3, "id", id)
                   + pointcloud_get(cloud, index, 2, "pair", pairs)
                   + pointcloud_get(cloud, index, 99, "kind", kind);
            printf("%d: %d, %g, [%s]", ok, id, pairs, kind);
            """));
  }

  @Test
  void aFailedGetIsReportedAndLeavesTheArray() {
    assertEquals(
        """
        ERROR: test.osl:2: point cloud "FILE" has no attribute "age"
        ERROR: test.osl:3: point cloud "FILE" has "Cd" as float[3], not as int
        ERROR: test.osl:4: point cloud "FILE" has no point 3
        0: 7 7\
        """,
        run(
            "",
            """
            int index[2] = {0, 3}, id[2] = {7, 7};
            int ok = pointcloud_get(cloud, index, 1, "age", id);
            ok += pointcloud_get(cloud, index, 1, "Cd", id);
            ok += pointcloud_get(cloud, index, 2, "id", id);
            printf("%d: %d", ok, id);
            """));
  }

  @Test
  void aTruncatedFileIsReportedWithItsLine() throws IOException {
    Files.writeString(file, THREE_POINTS.substring(0, THREE_POINTS.indexOf("  11")));
    assertEquals(
        "ERROR: test.osl:1: point cloud \"FILE\" cannot be opened: FILE:11: expected a number\n0",
        run("", "printf(\"%d\", pointcloud_search(cloud, P, 9, 1));"));
  }

  @Test
  void anotherFormatIsRefused() {
    String text = run("", "printf(\"%d\", pointcloud_write(\"a.ptc\", P));");
    assertTrue(text.endsWith("is not a .geo file, the only format supported\n0"), text);
  }

  @Test
  void writtenPointsComeBackInTheOrderOfShading() {
    assertEquals(
        "110",
        run(
            "-g 3 1",
            """
            printf("%d", u < 1 ? pointcloud_write(cloud, P, "a b", u / 3, "N", N, "s", u ? "x y" : "")
                               : pointcloud_write(cloud, P, "a b", "wrong", "n", 4));
            """));
    assertEquals(
        "1 0 0, 0 0 1 0 0 1 0 0 0, [ x y ], 0 0 4",
        run(
            "",
            """
            int index[3] = {0, 1, 2}, n[3]; float third[3]; vector up[3]; string s[3];
            pointcloud_get(cloud, index, 3, "a b", third); pointcloud_get(cloud, index, 3, "N", up);
            pointcloud_get(cloud, index, 3, "s", s); pointcloud_get(cloud, index, 3, "n", n);
            printf("%d %g %g, %g, [%s], %d", third[1] == u / 3, third[0], third[2], up, s, n);
            """));
  }

  @Test
  void searchAgreesWithLookingAtEveryPoint() {
    run("-g 20 15", "pointcloud_write(cloud, round(8 * (point) hashnoise(P)) / 8 - 0.5);");
    assertEquals(
        "1".repeat(64),
        run(
            "-g 8 8",
            """
            point at = (point) hashnoise(P, 1) - 0.5, one[1];
            float far[6];
            int n = pointcloud_search(cloud, at, 0.2, 6, "distance", far), inside = 0, nearer = 0;
            for (int i = 0; i < 300; i++) {
                int index[1] = {i};
                pointcloud_get(cloud, index, 1, "position", one);
                inside += distance(at, one[0]) < 0.2;
                nearer += n > 0 && distance(at, one[0]) < far[n - 1] - 1e-6;
            }
            printf("%d", n == min(inside, 6) && nearer < max(n, 1));
            """));
  }
}
