package dev.chiaro.internal.renderer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.chiaro.Cancellation;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneReader;
import dev.chiaro.internal.renderer.scene.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Renders scenes whose pictures are known from theory. */
class RendererTest {
  private static final String WALL =
      "<Quad corner='-50 -50 -1' edge_x='100 0 0' edge_y='0 100 0'/>";
  private static final String BALL = "<Sphere center='0 0 -3' radius='1' resolution='24'/>";
  private static final String NARROW = "<Camera fov='0.5'/>";

  private final ShadingSystem system = Renderer.newSystem().build();
  private int shaders;

  private static Shader compile(String source) {
    return new OslCompiler().compile("test.osl", source);
  }

  /** The element of a group whose one shader has this body. */
  private String group(String attributes, String body) {
    String name = "s" + shaders++;
    system.register(compile("shader " + name + "() { " + body + " }"));
    return "<ShaderGroup " + attributes + ">shader " + name + " a;</ShaderGroup>";
  }

  private String surface(String closure) {
    return group("", "Ci = " + closure + ";");
  }

  private float[][] render(Settings settings, String... elements) {
    Scene scene =
        new SceneReader(system, settings, warning -> fail(warning))
            .parse("<World>" + String.join("", elements) + "</World>");
    return new Renderer(scene, settings, new Cancellation(), report -> fail(report.text()))
        .render();
  }

  /** The colour of the one pixel of a picture. */
  private float[] pixel(int samples, String... elements) {
    float[][] planes = render(new Settings(1, 1).samples(samples).jitter(false), elements);
    return new float[] {planes[0][0], planes[1][0], planes[2][0]};
  }

  private static double mean(float[] plane) {
    return IntStream.range(0, plane.length).mapToDouble(i -> plane[i]).average().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"is_light='yes'", ""})
  void aGlowingRoomSumsAllItsBounces(String light) {
    String room = group(light, "Ci = emission() + color(0.5, 0.8, 0) * diffuse(N);");
    String shell = "<Sphere center='0 0 0' radius='2' resolution='32'/>";
    assertArrayEquals(new float[] {2, 5, 1}, pixel(8192, room, shell), 0.06f);
    assertEquals(1.75, pixel(1024, "<Option max_bounces='int 2'/>", room, shell)[0], 0.01);
  }

  @ParameterizedTest
  @ValueSource(strings = {"is_light='yes'", ""})
  void aLampLightsAWallByItsSolidAngle(String light) {
    // A sphere of radius r at distance d and angle a gives the radiance L (r / d)^2 cos a.
    float[] lit =
        pixel(
            16384,
            surface("diffuse(N)"),
            WALL,
            group(light, "Ci = 100 / surfacearea() * emission();"),
            "<Sphere center='1.2 0 0.6' radius='1' resolution='32'/>");
    assertEquals(100 / (4 * Math.PI) * 0.25 * 0.8, lit[0], 0.02);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 64})
  void aBackgroundLightsAWallWithOrWithoutItsTable(int resolution) {
    float[] lit =
        pixel(
            4096,
            surface("color(1, max(I.z, 0), 20 * step(0.875, I.z)) * background()"),
            "<Background resolution='" + resolution + "'/>",
            surface("diffuse(N)"),
            WALL);
    assertArrayEquals(new float[] {1, 2 / 3f, 20 * (1 - 0.875f * 0.875f)}, lit, 0.02f);
  }

  @Test
  void aMediumAbsorbsByThicknessUnlessTurnedOffAndScatteringLosesNothing() {
    String sky = surface("background()") + "<Background resolution='0'/>";
    String media = "<Option media='int 0'/>";
    String tinted = surface("transparent() + anisotropic_vdf(0, color(0.5, 1, 0), 0)") + BALL;
    float[] left = {(float) Math.exp(-1), (float) Math.exp(-2), 1};
    assertArrayEquals(left, pixel(1, sky, tinted), 0.005f);
    assertArrayEquals(new float[] {1, 1, 1}, pixel(1, media, sky, tinted));
    String cloud = surface("transparent() + anisotropic_vdf(1, color(1, 1.5, 2), 0.3)") + BALL;
    assertArrayEquals(new float[] {1, 1, 1}, pixel(8192, sky, cloud), 0.04f);
  }

  private String whiteSky() {
    return surface("background()") + "<Background resolution='0'/>";
  }

  private String fog(double left, int priority, double radius) {
    return surface("transparent() + medium_vdf(0, 2, " + left + ", 0, 1, " + priority + ")")
        + "<Sphere center='0 0 -3' radius='"
        + radius
        + "' resolution='32'/>";
  }

  @Test
  void mediaNestByPriorityAndOneWithoutColourIsEmpty() {
    assertEquals(0.25, pixel(1, whiteSky(), fog(0.25, 1, 1), fog(0.25, 1, 0.5))[0], 0.005);
    assertEquals(0.5, pixel(1, whiteSky(), fog(0.25, 1, 1), fog(1, 2, 0.5))[0], 0.005);
    assertEquals(0.25, pixel(1, whiteSky(), fog(0.25, 2, 1), fog(1, 1, 0.5))[0], 0.005);
    assertEquals(1, pixel(1, whiteSky(), fog(0, 1, 1))[0]);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void glassOfTwoLayersVanishesInAFurnace(double alpha) {
    String rest = ", " + alpha + ", " + alpha + ", 1.5, \"ggx\")";
    String glass =
        surface(
            "layer(dielectric_bsdf(N, dPdu, 1, 0"
                + rest
                + ", dielectric_bsdf(N, dPdu, 0, 1"
                + rest
                + ")");
    assertEquals(1, pixel(4096, "<Camera eye='0.9 0 0'/>", whiteSky(), glass, BALL)[0], 0.04);
  }

  @Test
  void aWalkGivesAThickBodyItsAlbedoAndShinesThroughAThinOne() {
    String thick = surface("subsurface_bssrdf(N, color(0.2, 0.5, 0.8), 0.01, 0)");
    assertArrayEquals(new float[] {0.2f, 0.5f, 0.8f}, pixel(8192, whiteSky(), thick, WALL), 0.03f);
    String behind = surface("step(I.z, 0) * background()") + "<Background resolution='0'/>";
    String thin = surface("subsurface_bssrdf(N, 0.8, 1, 0)");
    assertTrue(pixel(1024, behind, thin, BALL)[0] > 0.2);
    assertEquals(0, pixel(1024, "<Option subsurface='int 0'/>", behind, thin, BALL)[0], 0.01);
  }

  @Test
  void closuresFromALoopAreLitAsTheirSum() {
    String loop =
        group(
            "",
            "for (float x = 0; x < 6 * u - 0.5; x += 1) Ci += layer(0.1 * diffuse(N), 0.1 * emission());");
    assertEquals(3 * (0.1 + 0.09), pixel(16, whiteSky(), loop, WALL)[0], 1e-3);
  }

  @Test
  void layersHoldTheFirstHitAndDispersionGetsOneWarning() {
    system.register(
        compile(
            """
            shader m(output float depth = 0) {
              depth = -P.z;
              Ci = color(0.25, 0.5, 0.75) * diffuse(N)
                  + dielectric_bsdf(N, dPdu, 0, 0, 0, 0, 1.5, "ggx", "dispersion", 0.5);
            }
            """));
    Settings settings =
        new Settings(3, 1).jitter(false).layers(List.of("alpha", "albedo", "normal", "depth"));
    Scene scene =
        new SceneReader(system, settings, warning -> fail(warning))
            .parse(
                "<World>"
                    + whiteSky()
                    + "<ShaderGroup>shader m a;</ShaderGroup>"
                    + BALL
                    + "</World>");
    Renderer renderer = new Renderer(scene, settings, new Cancellation(), _ -> {});
    float[][] planes = renderer.render();
    float[] middle = new float[planes.length];
    for (int plane = 0; plane < planes.length; plane++) {
      middle[plane] = planes[plane][1];
      assertEquals(0, planes[plane][0]);
    }
    float[] expected = {0.25f, 0.5f, 0.75f, 1, 0.25f, 0.5f, 0.75f, 0, 0, 1, 2};
    assertArrayEquals(expected, middle, 0.01f);
    assertEquals(1, renderer.warnings().size());
  }

  @Test
  void theBallTakesASurfaceAndADisplacementFromOneShader() {
    Shader both = compile("shader m() { P *= 0.5; Ci = color(1, 0, 0) * emission(); }");
    Scene.Material material =
        new MaterialBall(system, system.newGroup("ball").layer("top", both))
            .scene()
            .materials()
            .getFirst();
    assertTrue(material.surface() != null && material.surface().equals(material.displacement()));
  }

  @Test
  void aMisspeltAttributeIsAWarning() {
    List<String> warnings = new ArrayList<>();
    var _ =
        new SceneReader(system, new Settings(1, 1), warnings::add)
            .parse("<World><Camera lookat='0 0 1'/>" + surface("emission()") + WALL + "</World>");
    assertTrue(
        warnings.size() == 1 && warnings.getFirst().contains("'lookat'"), warnings.toString());
  }

  @Test
  void denseRoughGlassVanishesInAFurnace() {
    String glass = surface("dielectric_bsdf(N, dPdu, 1, 1, 0.1, 0.1, 3, \"ggx\")");
    assertEquals(
        1,
        pixel(16384, surface("background()"), "<Background resolution='0'/>", glass, BALL)[0],
        0.03);
  }

  @Test
  void aPathBetweenPerfectMirrorsEnds() {
    String shell = "<Sphere center='0 0 0' radius='2' resolution='8'/>";
    assertEquals(0, pixel(16, surface("reflection(Ng)"), shell)[0]);
  }

  @Test
  void shadersKnowTheirRayType() {
    String types = "color(raytype(\"camera\"), raytype(\"diffuse\"), raytype(\"shadow\"))";
    String sky = surface(types + " * background()") + "<Background resolution='0'/>";
    String far = "<Quad corner='9 9 9' edge_x='1 0 0' edge_y='0 1 0'/>";
    assertArrayEquals(new float[] {1, 0, 0}, pixel(1, sky, far));
    assertArrayEquals(new float[] {0, 1, 0}, pixel(1, sky, surface("reflection(N)"), WALL));
    // A background has a table unless it says otherwise, and that knows no ray type.
    String table = sky.replace(" resolution='0'", "");
    assertArrayEquals(new float[] {0, 0, 0}, pixel(1, table, surface("reflection(N)"), WALL));
    String lamp = group("is_light='1'", "Ci = " + types + " * emission();");
    String small = "<Sphere center='1 0 0' radius='0.1' resolution='8'/>";
    float[] lit = pixel(64, surface("diffuse(N)"), WALL, lamp, small);
    assertTrue(lit[0] == 0 && lit[2] > 100 * lit[1], Arrays.toString(lit));
  }

  @Test
  void derivativesSpanOnePixel() {
    // The picture is tan(45 degrees) high at the wall, which is 100 wide.
    String shown =
        "color(sqrt(area(P)), 100 * filterwidth(u), dot(normalize(calculatenormal(P)), N))";
    float[][] planes =
        render(new Settings(5, 5).jitter(false), surface(shown + " * emission()"), WALL);
    assertArrayEquals(
        new float[] {0.2f, 0.2f, 1},
        new float[] {planes[0][12], planes[1][12], planes[2][12]},
        1e-4f);
  }

  @Test
  void rasterSpaceHoldsThePixelAndComesBack() {
    String body =
        """
        point r = transform("raster", P);
        int size[2];
        getattribute("camera:resolution", size);
        Ci = color(r.x, r.y, size[0] + distance(transform("raster", "common", r), P)) * emission();
        """;
    String camera = "<Camera eye='1 2 3' look_at='0 0 -1' fov='50'/>";
    float[][] planes = render(new Settings(4, 3).jitter(false), camera, group("", body), WALL);
    assertArrayEquals(
        new float[] {3.5f, 1.5f, 4}, new float[] {planes[0][7], planes[1][7], planes[2][7]}, 1e-3f);
  }

  @Test
  void shadersTraceRaysAndReadUserData() {
    String body =
        """
        float away = 0, s = 0;
        if (trace(P, -N)) getmessage("trace", "hitdist", away);
        getattribute("s", s);
        Ci = color(away, trace(P, -N, "maxdist", 0.5) + trace(P, N), s) * emission();
        """;
    assertArrayEquals(new float[] {1, 0, 0.5f}, pixel(1, group("", body), WALL, BALL), 0.01f);
  }

  @Test
  void aDisplacementMovesVerticesAndTurnsNormals() {
    String depth = group("name='m'", "Ci = color(-P.z, N.x, N.z) * emission();");
    String grow =
        group("name='m' type='displacement'", "P += 0.5 * N * raytype(\"displacement\");");
    assertEquals(1.5, pixel(1, NARROW, depth, grow, BALL)[0], 0.01);
    String shear = group("name='m' type='displacement'", "P.z -= P.x;");
    assertArrayEquals(new float[] {2, 0.707f, 0.707f}, pixel(1, NARROW, depth, shear, BALL), 0.02f);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "surface m(color c = 0) { Ci = c * diffuse(N); }",
        "shader m(color c = 0, output float f = 0, output closure color out = 0) { out = c *"
            + " diffuse(N); }",
        "shader m(color c = 0, output color other = 1, output color Cout = 0) { Cout = c; }"
      })
  void theBallShowsCiOrAClosureOrAColourAndFollowsItsParameters(String source) {
    MaterialBall ball =
        new MaterialBall(
            system,
            system
                .newGroup("ball")
                .layer("top", compile(source))
                .set("top", "c", Value.of(1, 0, 0), ShaderGroup.Hint.INTERACTIVE));
    float[][] red =
        new Renderer(
                ball.scene(),
                new Settings(8, 8).samples(8),
                new Cancellation(),
                report -> fail(report.text()))
            .render();
    ball.material().setInteractive("top", "c", Value.of(0, 0, 1));
    float[][] blue =
        new Renderer(
                ball.scene(),
                new Settings(8, 8).samples(8),
                new Cancellation(),
                report -> fail(report.text()))
            .render();
    assertTrue(mean(red[0]) > 2 * mean(red[2]));
    assertTrue(mean(blue[2]) > 2 * mean(blue[0]));
  }

  @Test
  void anEndlessShaderCanBeCancelled() {
    Shader endless =
        compile("surface m() { float x = u; while (x < 2) x *= 0.5; Ci = x * emission(); }");
    MaterialBall ball = new MaterialBall(system, system.newGroup("ball").layer("top", endless));
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
    assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () ->
            assertThrows(
                CancellationException.class,
                () ->
                    new Renderer(
                            ball.scene(), new Settings(32, 32).samples(4), cancellation, _ -> {})
                        .render()));
  }
}
