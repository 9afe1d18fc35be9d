package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendererServicesTest {
  @TempDir Path folder;
  private Harness harness;

  @BeforeEach
  void createHarness() {
    harness = new Harness(folder);
  }

  @Test
  void namedSpacesTransformBothWays() {
    assertEquals(
        "-2.00 2.00 3.00\n1.00 1.00 3.00\n0.75 1.00 0.97",
        harness.body(
            """
            point p = point(1, 2, 3);
            printf("%.2f\\n", transform("object", "world", p));
            printf("%.2f\\n", transform(u > 2 ? "shader" : "myspace", p));
            printf("%.2f\\n", transform("NDC", point(1.5, 3, 3)));
            """));
  }

  @Test
  void anUnknownSpaceIsAnErrorAndTheIdentity() {
    assertEquals(
        "ERROR: Unknown transformation \"moon\"\n0 1",
        harness.body(
            """
            matrix m = 2;
            int found = getmatrix("moon", "common", m);
            printf("%d %d", found, m == 1);
            """));
  }

  @Test
  void unitsConvertWithinTheirKind() {
    assertEquals(
        "25.4 200 48\nERROR: Cannot convert units \"s\" to \"km\" (test.osl:2)\n3",
        harness.body(
            """
            printf("%g %g %g\\n", transformu("in", "mm", 1), transformu("cm", 2), transformu("s", "frames", 2));
            printf("%g", transformu("s", "km", 3));
            """));
  }

  @Test
  void aFailedAttributeLeavesItsTargetAlone() {
    assertEquals(
        "1 3 1|0 7|test_0 11506",
        harness.body(
            "-g 3 1",
            """
            int size[2];
            int fov = 7, version;
            string own;
            int found = getattribute("camera:resolution", size);
            int wrongType = getattribute("camera:fov", fov);
            getattribute("shader:layername", own);
            getattribute(u > 2 ? "" : "osl:version", version);
            if (u == 0) printf("%d %d|%d %d|%s %d", found, size, wrongType, fov, own, version);
            """));
  }

  @Test
  void userDataOverridesWherePresentAndHasDerivatives() {
    harness.add(
        """
        shader test(float red = 9 [[ int interpolated = 1 ]], color tint = 0 [[ int lockgeom = 0 ]]) {
          printf("%g %g %g\\n", red, Dx(red), tint);
        }\
        """);
    assertEquals("9 0 1 2 3\n1 1 1 2 3", harness.shade("-g 2 1 --userdata tint 1,2,3 test"));
  }

  @Test
  void rayTypeAndSurfaceFactsComeFromTheRenderer() {
    assertEquals(
        "0 1 0 1",
        harness.body(
            "--raytype shadow",
            "printf(\"%d %d %d %g\", raytype(\"camera\"), raytype(\"shadow\"), backfacing(),"
                + " surfacearea());"));
  }

  @Test
  void traceAndItsMessagesVaryByPoint() {
    assertEquals(
        "0 0 none\n1 1 teapot",
        harness.body(
            "-g 2 1",
            """
            string name = "none";
            int hit = trace(P, N, "maxdist", 5.0);
            int found = getmessage("trace", "geom:name", name);
            printf("%d %d %s\\n", hit, found, name);
            """));
  }

  @Test
  void messagesBelongToOnePointAndLoseDerivatives() {
    assertEquals(
        "0 -1 0\n1 0.5 0\n1 1 0",
        harness.body(
            "-g 3 1",
            """
            if (u > 0) setmessage("m", u);
            float got = -1;
            int found = getmessage("m", got);
            printf("%d %g %g\\n", found, got, Dx(got));
            """));
  }

  @Test
  void messagesAreSetOnceAndTypeChecked() {
    assertEquals(
        """
        ERROR: message "m" was already set at test.osl:1, so it cannot be set at test.osl:2
        ERROR: message "m" has type int at test.osl:1, but is asked for as float at test.osl:4\
        """,
        harness.body(
            """
            setmessage("m", 1);
            setmessage("m", 2);
            float wrong;
            getmessage("m", wrong);
            """));
  }

  @Test
  void closuresPrintAsWeightedSums() {
    assertEquals(
        """
        [(2, 2, 2) * emission ()]
        [(2, 4, 6) * diffuse ((0, 0, 1), "label", "skin")
        \t+ (2, 2, 2) * emission ()]\
        """,
        harness.body(
            "-g 2 1",
            """
            closure color c = u * color(1, 2, 3) * diffuse(N, "label", "skin") + emission();
            printf("[%s]\\n", c * 2);
            """));
  }

  @Test
  void aClosureThatTheRendererLacksIsAnError() {
    harness.add(
        """
        closure color velvet(float sheen) [[ int builtin = 1 ]];
        shader test() { printf("[%s]", velvet(u)); }\
        """);
    assertEquals(
        "ERROR: Closure 'velvet' at test.osl:2 is not supported by this renderer\n[]",
        harness.shade("test"));
  }

  @Test
  void dictionariesAreWalkedNodeByNode() {
    assertEquals(
        "a 1 2 3;b 4 5 6;",
        harness.body(
            """
            string xml = "<r><n id='a' at='1,2,3'/><n id='b' at='4 5 6'/></r>";
            for (int node = dict_find(dict_find(xml, "/r"), "n"); node; node = dict_next(node)) {
              string id;
              point at;
              dict_value(node, "id", id);
              dict_value(node, "at", at);
              printf("%s %g;", id, at);
            }
            """));
  }

  @Test
  void dictionariesLoadNoOutsideEntities() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "secret");
    Path xml =
        Files.writeString(
            folder.resolve("d.xml"),
            "<!DOCTYPE r [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><r>[&e;]</r>");
    assertEquals(
        "[]",
        harness.body(
            "string s; dict_value(dict_find(\""
                + xml
                + "\", \"/r/text()\"), \"\", s); printf(\"%s\", s);"));
  }

  @Test
  void aBadDictionaryIsAnError() {
    String printed = harness.body("printf(\"%d\", dict_find(\"<r\", \"r\"));");
    assertTrue(
        printed.startsWith("ERROR: Cannot read the XML dictionary: ") && printed.endsWith("\n-1"),
        printed);
  }
}
