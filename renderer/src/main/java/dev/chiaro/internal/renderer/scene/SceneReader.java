package dev.chiaro.internal.renderer.scene;

import dev.chiaro.FileListener;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.Shapes;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Scene.Background;
import dev.chiaro.internal.renderer.scene.Scene.Material;
import dev.chiaro.internal.renderer.scene.Settings.View;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/** Reads one scene in the XML of {@code testrender}. {@code docs/rendering.md} has the format. */
public final class SceneReader {
  private static final int MAX_MEBIBYTES = 64;
  private static final int MAX_RESOLUTION = 4096;
  private static final List<View> SHOWN_GLOBALS =
      List.of(View.LIGHT, View.FLAT_NORMAL, View.NORMAL, View.U_TANGENT, View.V_TANGENT, View.UV);

  /** The attributes of the elements that have a fixed set of them. */
  private static final Map<String, List<String>> ATTRIBUTES =
      Map.of(
          "Camera", List.of("eye", "dir", "look_at", "up", "fov"),
          "ShaderGroup", List.of("name", "type", "is_light", "commands"),
          "Background", List.of("resolution"),
          "Sphere", List.of("center", "radius", "resolution"),
          "Quad", List.of("corner", "edge_x", "edge_y", "resolution"),
          "Model", List.of("filename"),
          "Shader", List.of("name", "layer"),
          "ConnectShaders", List.of("srclayer", "srcparam", "dstlayer", "dstparam"));

  private final ShadingSystem system;
  private final SceneGroups groups;
  private final Settings settings;
  private final Consumer<String> warnings;
  private final MeshBuilder mesh = new MeshBuilder();
  private final List<Material> materials = new ArrayList<>();
  private final Map<String, Integer> materialsByName = new HashMap<>();
  private Camera camera = Camera.looking(Vec3.ZERO, Vec3.Z.negated(), new Vec3(0, 1, 0), 90);
  private @Nullable Background background;
  private FileListener files = new FileListener() {};

  /**
   * A reader whose shaders the system finds.
   *
   * @param settings are changed by the scene's options
   * @param warnings takes lines that are ready to show
   */
  public SceneReader(ShadingSystem system, Settings settings, Consumer<String> warnings) {
    this.system = system;
    this.settings = settings;
    this.warnings = warnings;
    groups = new SceneGroups(settings.outputs());
  }

  /** Tells a listener of each model, as data, before it is read. */
  public SceneReader onFile(FileListener listener) {
    files = listener;
    return this;
  }

  /**
   * Reads a file, whose models are sought beside it.
   *
   * @throws SceneException at the first mistake
   */
  public Scene read(Path file) {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new SceneException("cannot read the scene \"" + file + "\": there is no such file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > (long) MAX_MEBIBYTES << 20) {
        throw new SceneException("\"" + file + "\" passes the limit of " + MAX_MEBIBYTES + " MiB");
      }
      return world(XmlReader.read(file.toString(), new InputSource(in)), file);
    } catch (IOException e) {
      throw new SceneException("cannot read the scene \"" + file + "\": " + e.getMessage());
    }
  }

  /** Reads XML that is in memory, whose models are sought in the current folder. */
  public Scene parse(String xml) {
    try {
      return world(
          XmlReader.read("scene", new InputSource(new StringReader(xml))), Path.of("scene"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Scene world(Element root, Path file) {
    if (!root.name().equals("World")) {
      throw root.place().error("the root must be <World>, not <" + root.name() + ">");
    }
    for (Element element : root.children()) {
      checkAttributes(element);
      element.children().forEach(this::checkAttributes);
      switch (element.name()) {
        case "Option" -> element.attributes().keySet().forEach(key -> option(element, key));
        case "Camera" -> camera = camera(element);
        case "ShaderGroup" -> group(element);
        case "Sphere" -> sphere(element);
        case "Quad" -> quad(element);
        case "Model" -> model(element, file.resolveSibling(element.get("filename")));
        case "Background" ->
            background =
                new Background(
                    current(element), element.integer("resolution", 1024, 0, MAX_RESOLUTION));
        default -> ignore(element, "<" + element.name() + ">");
      }
    }
    Mesh built = mesh.build();
    if (built.size() == 0) {
      throw root.place().error("the scene has no shape");
    }
    return new Scene(camera, built, List.copyOf(materials), background, groups);
  }

  private void ignore(Element element, String what) {
    warnings.accept(element.place().says("warning", what + " is ignored"));
  }

  private void checkAttributes(Element element) {
    List<String> known = ATTRIBUTES.get(element.name());
    for (String name : element.attributes().keySet()) {
      if (known != null && !known.contains(name)) {
        String cause =
            "the attribute '"
                + name
                + "' is ignored; <"
                + element.name()
                + "> has "
                + String.join(", ", known);
        warnings.accept(element.place().says("warning", cause));
      }
    }
  }

  private void option(Element element, String key) {
    switch (key) {
      case "aa" -> settings.samples(Math.powExact(optionValue(element, key, 1, 1024), 2));
      case "max_bounces" -> settings.maxBounces(optionValue(element, key, 0, Integer.MAX_VALUE));
      case "rr_depth" -> settings.rouletteDepth(optionValue(element, key, 0, Integer.MAX_VALUE));
      case "no_jitter" -> settings.jitter(optionValue(element, key, 0, 1) == 0);
      case "media" -> settings.media(optionValue(element, key, 0, 1) == 1);
      case "subsurface" -> settings.walks(optionValue(element, key, 0, 1) == 1);
      case "show_globals" ->
          settings.view(SHOWN_GLOBALS.get(optionValue(element, key, 0, SHOWN_GLOBALS.size() - 1)));
      default -> ignore(element, "the option '" + key + "'");
    }
  }

  private static int optionValue(Element element, String key, int least, int most) {
    List<String> words = element.words(key);
    if (words.size() != 2 || !words.getFirst().equals("int")) {
      throw element.place().error("'" + key + "' needs a value such as \"int " + least + "\"");
    }
    return element.within(key, words.get(1), least, most);
  }

  private static Camera camera(Element element) {
    Vec3 eye = element.vector("eye", Vec3.ZERO);
    Vec3 ahead =
        element.has("look_at") && !element.has("dir")
            ? element.vector("look_at").minus(eye)
            : element.vector("dir", Vec3.Z.negated());
    Vec3 up = element.vector("up", new Vec3(0, 1, 0));
    float fov = element.has("fov") ? element.number("fov") : 90;
    if (!ahead.cross(up).hasDirection()) {
      throw element.place().error("the camera must look somewhere, and not along 'up'");
    }
    if (!(fov > 0 && fov < 180)) {
      throw element.place().error("'fov' must lie between 0 and 180 degrees");
    }
    return Camera.looking(eye, ahead, up, fov);
  }

  /** A group whose name is known joins that material. Any other starts one. */
  private void group(Element element) {
    String type = element.get("type", "surface");
    ShaderGroup group = GroupElement.read(element, system, groups, warnings);
    int index = materials.size();
    if (element.has("name")) {
      index = materialsByName.computeIfAbsent(element.get("name"), _ -> materials.size());
    }
    if (index == materials.size()) {
      materials.add(new Material(null, null, false));
    }
    Material old = materials.get(index);
    boolean isLight =
        old.isLight() || List.of("1", "on", "yes").contains(element.get("is_light", ""));
    materials.set(
        index,
        type.equals("displacement")
            ? new Material(old.surface(), group, isLight)
            : new Material(group, old.displacement(), isLight));
  }

  private int current(Element element) {
    if (materials.isEmpty()) {
      throw element.place().error("<" + element.name() + "> needs a <ShaderGroup> before it");
    }
    return materials.size() - 1;
  }

  private void sphere(Element element) {
    float radius = element.number("radius");
    if (radius < 0) {
      throw element.place().error("'radius' must not be negative");
    }
    int rings = resolution(element, 64, 4);
    if (radius > 0) {
      Shapes.sphere(mesh, element.vector("center"), radius, rings, current(element));
    }
  }

  private void quad(Element element) {
    Shapes.quad(
        mesh,
        element.vector("corner"),
        element.vector("edge_x"),
        element.vector("edge_y"),
        resolution(element, 1, 2),
        current(element));
  }

  /** The resolution of a shape that has this many triangles for its square. */
  private int resolution(Element element, int absent, double triangles) {
    int resolution = element.integer("resolution", absent, 1, MAX_RESOLUTION);
    if (!mesh.hasRoom(triangles * resolution * resolution)) {
      throw ObjReader.tooLarge(element.place());
    }
    return resolution;
  }

  private void model(Element element, Path file) {
    try {
      new ModelReader(mesh, materialsByName, current(element), files)
          .read(element.get("filename"), file);
    } catch (IOException e) {
      throw element.place().error(String.valueOf(e.getMessage()));
    }
  }
}
