package dev.chiaro.internal.renderer.scene;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SceneReaderTest {
  private static final String MATTE = "<ShaderGroup>shader matte m;</ShaderGroup>";
  private static final String BALL = "<Sphere center='0 0 0' radius='1' resolution='2'/>";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private final Settings settings = new Settings(1, 1);

  private Scene read(String xml) throws IOException {
    Files.writeString(
        folder.resolve("matte.osl"),
        "surface matte(color c = 1, string s = \"\", output color o = 0) { Ci = c * diffuse(N); }");
    ShadingSystem system = Renderer.newSystem().searchPath(folder).build();
    Path file = Files.writeString(folder.resolve("scène 1.xml"), xml);
    return new SceneReader(system, settings, warnings::add).read(file);
  }

  private Scene model(String obj) throws IOException {
    Files.writeString(folder.resolve("m.obj"), obj);
    return read(
        """
        <World>
          <ShaderGroup name="red paint">shader matte m;</ShaderGroup>
          <ShaderGroup name="lid">shader matte m;</ShaderGroup>
          <ShaderGroup>shader matte m;</ShaderGroup>
          <Model filename="m.obj"/>
        </World>
        """);
  }

  private void assertRefused(String start, String cause, Executable reading) {
    String message = assertThrows(SceneException.class, reading).getMessage();
    assertTrue(message.startsWith(folder.resolve(start) + ": error: "), message);
    assertTrue(message.contains(cause), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<Sphere center='0 0 0' radius=1/> | 3 | bad XML",
        "<Sphere radius='1'/> | 3 | needs the attribute 'center'",
        "<Sphere center='0, 0' radius='1'/> | 3 | needs three numbers",
        "<Sphere center='0 0 x' radius='1'/> | 3 | 'x' is not a number",
        "<Sphere center='0 0 0' radius='NaN'/> | 3 | not a finite number",
        "<Sphere center='0 0 0' radius='1e30'/> | 3 | limit",
        "<Sphere center='0 0 0' radius='-1'/> | 3 | negative",
        "<Sphere center='0 0 0' radius='1' resolution='4000'/> | 3 | limit",
        "<Quad corner='0 0 0' edge_x='1 0 0' edge_y='0 1 0' resolution='0'/> | 3 | must be 1 to",
        "<Camera dir='0 2 0'/> | 3 | not along 'up'",
        "<Camera fov='180'/> | 3 | between 0 and 180",
        "<Option max_bounces='3'/> | 3 | \"int 0\"",
        "<Background resolution='99999'/> | 3 | must be 0 to",
        "<Model filename='none.obj'/> | 3 | none.obj",
        "<ShaderGroup/> | 3 | names no shader",
        "<ShaderGroup>~<!--~-->~shader gone g;</ShaderGroup> | 6 | cannot find shader \"gone\"",
        "<ShaderGroup>shader matte a;~connect a.o b.c;</ShaderGroup> | 4 | \"b\"",
        "<ShaderGroup>~<Shader name='gone' layer='g'/></ShaderGroup> | 4 | cannot find shader",
        "<ShaderGroup>~<Parameter c='color 1 2'/></ShaderGroup> | 4 | needs 3 numbers",
        "<ShaderGroup>shader matte m;~<Parameter c='float 1'/></ShaderGroup> | 4 | no <Shader>"
      })
  void aMistakeNamesItsLine(String element, int line, String cause) {
    String xml = "<World>\n" + MATTE + BALL + "\n" + element.replace('~', '\n') + "\n</World>";
    assertRefused("scène 1.xml:" + line, cause, () -> read(xml));
  }

  @Test
  void aSceneNeedsAWorldAShapeAndAGroupBeforeIt() {
    assertRefused("scène 1.xml:1", "bad XML", () -> read(""));
    assertRefused("scène 1.xml:1", "<World>", () -> read("<Scene/>"));
    assertRefused("scène 1.xml:1", "no shape", () -> read("<World>" + MATTE + "</World>"));
    assertRefused("scène 1.xml:2", "before it", () -> read("<World>\n" + BALL + "</World>"));
    assertRefused(
        "scène 1.xml:1", "DOCTYPE", () -> read("<!DOCTYPE World SYSTEM 'x.dtd'><World/>"));
  }

  @Test
  void aShaderThatDoesNotCompileIsNamedWithItsOwnLine() throws IOException {
    Files.writeString(folder.resolve("bad.osl"), "surface bad() {\n Ci = oops; }");
    assertRefused(
        "scène 1.xml:2",
        "bad.osl:2:7: error",
        () -> read("<World>\n<ShaderGroup>shader bad b;</ShaderGroup></World>"));
  }

  @Test
  void elementsBuildGroupsAndNamesJoinThem() throws IOException {
    Scene scene =
        read(
            "\uFEFF"
                + """
                <World>
                  <Option aa="int 3" max_bounces="int 7" colour="int 1"/>
                  <ShaderGroup name="a" is_light="yes">
                    <Parameter c="color 0.5 0.25 1" s="café au lait" none="float 1"/>
                    <Shader name="matte" layer="one"/><Shader name="matte" layer="two"/>
                    <ConnectShaders srclayer="one" srcparam="o" dstlayer="two" dstparam="c"/>
                  </ShaderGroup>
                  <ShaderGroup name="a" type="displacement" commands="shader matte d"/>
                  <Cube/>
                """
                    .replace("\n", "\r\n")
                + BALL
                + "</World>");
    assertEquals(1, scene.materials().size());
    Scene.Material material = scene.materials().getFirst();
    assertTrue(material.isLight());
    assertEquals(Set.of("d"), material.displacement().layers().keySet());
    String text = material.surface().serialize();
    for (String part : List.of("c 0.5 0.25 1", "café au lait", "connect one.o two.c")) {
      assertTrue(text.contains(part), text);
    }
    assertEquals(List.of(9, 7), List.of(settings.samples(), settings.maxBounces()));
    assertEquals(
        List.of("2", "4", "9"),
        warnings.stream().map(line -> line.replaceAll(".*:(\\d+): warning: .*", "$1")).toList());
  }

  @Test
  void aModelHasPolygonsShapesAndMaterials() throws IOException {
    Mesh mesh =
        model(
                "\uFEFF"
                    + """
                    v 0 0 0
                    v 2 0 0 # a corner
                    v 2 3 0
                    v\t0 3 0 1
                    vt 0.25 0.75
                    vn 0 2 0
                    mtllib gone.mtl
                    f 1 2 \\
                      3 4
                    o lid
                    f -4/1/1 -3/1/1 -2/1/-1
                    usemtl red paint
                    f 1//1 3//1 4//1\
                    """
                        .replace("\n", "\r\n"))
            .mesh();
    assertEquals(
        List.of(2, 2, 1, 0), IntStream.range(0, mesh.size()).mapToObj(mesh::material).toList());
    assertEquals(6, mesh.shapeArea(0));
    assertNotEquals(mesh.shape(1), mesh.shape(2));
    assertEquals(new Vec3(0.25f, 0.75f, 0), mesh.uv(2, 1));
    assertEquals(new Vec3(0, 1, 0), mesh.normal(3, 0.2f, 0.2f, Vec3.Z));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f 1 2 4 | there is no vertex 4",
        "f 0 1 2 | there is no vertex 0",
        "f -4 1 2 | there is no vertex -4",
        "f 1/1 2/1 3/1 | there is no texture coordinate 1",
        "f 1//1 2 3 | same form",
        "f 1 2 | 3 to 1024 corners",
        "f 1 2 three | not a whole number",
        "v 1 2 | missing",
        "v 1 2 inf | not a number",
        "# nothing | no face"
      })
  void aMistakeInAModelNamesItsLine(String line, String cause) {
    assertRefused("m.obj:5", cause, () -> model("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\n" + line));
  }
}
