package dev.chiaro.internal.renderer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.Shapes;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Camera;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.Scene.Material;
import dev.chiaro.internal.renderer.scene.SceneException;
import dev.chiaro.internal.renderer.scene.SceneGroups;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows a material on a ball of radius 1 at the origin, under studio light.
 *
 * <pre>{@code
 * ShadingSystem system = Renderer.newSystem().build();
 * MaterialBall ball = new MaterialBall(system, system.newGroup("ball")
 *     .layer("top", shader)
 *     .set("top", "scale", Value.of(2f), ShaderGroup.Hint.INTERACTIVE));
 * ball.material().setInteractive("top", "scale", Value.of(3f));
 * float[][] rgb = new Renderer(ball.scene(), settings, cancellation, report -> {}).render();
 * }</pre>
 *
 * <p>The ball shows the group's {@code Ci}. If the group sets none, it shows the last layer's first
 * closure output, which is where MaterialX leaves a material, or else is varnished paint of that
 * layer's colour. A group that moves {@code P} also shapes the ball, which is grey unless the group
 * has a closure.
 */
public final class MaterialBall {
  /** The paths for each pixel of a finished picture. */
  public static final int USUAL_SAMPLES = 32;

  private static final String ADDED_LAYER = "chiaro_ball";
  private static final int RINGS = 48;
  private static final int DISPLACED_RINGS = 256;
  private static final int TABLE_RESOLUTION = 256;
  private static final int IMAGE_RESOLUTION = 1024;
  private static final Map<String, Shader> STUDIO_SHADERS = new ConcurrentHashMap<>();

  private final ShaderGroup material;
  private final Scene scene;

  /** The ball in the usual studio. */
  public MaterialBall(ShadingSystem system, ShaderGroup.Builder group) {
    this(system, group, new Studio(null, null, List.of(), true));
  }

  /**
   * What stands around a material.
   *
   * @param environment the name of an image to light it by, in place of the soft boxes
   * @param model in place of the ball, with material 0; it is scaled to the ball's size
   * @param outputs the shaders' outputs that will be rendered as layers
   */
  public record Studio(
      @Nullable String environment,
      @Nullable MeshBuilder model,
      List<String> outputs,
      boolean hasFloor) {}

  /**
   * Builds the material, to which a layer may be added, and the studio.
   *
   * @param system from {@link Renderer#newSystem}
   * @throws ShaderException if the group cannot be built
   * @throws SceneException if it has nothing to show
   */
  public MaterialBall(ShadingSystem system, ShaderGroup.Builder group, Studio studio) {
    SceneGroups groups = new SceneGroups(studio.outputs);
    ShaderGroup given = groups.build(group);
    Set<Global> written = given.needs().globalsWritten();
    boolean displaces = written.contains(Global.P);
    boolean isGrey =
        displaces
            && !written.contains(Global.CI)
            && group.layers().lastEntry().getValue().parameters().stream()
                .noneMatch(output -> output.isOutput() && output.type().equals(DataType.CLOSURE));
    material = isGrey || written.contains(Global.CI) ? given : groups.build(withSurface(group));
    MeshBuilder mesh = studio.model == null ? new MeshBuilder() : studio.model;
    if (studio.model == null) {
      Shapes.sphere(mesh, Vec3.ZERO, 1, displaces ? DISPLACED_RINGS : RINGS, 0);
    } else {
      fit(mesh.positions());
    }
    if (studio.hasFloor) {
      Shapes.quad(mesh, new Vec3(-40, -1, -40), new Vec3(0, 0, 80), new Vec3(80, 0, 0), 1, 1);
    }
    ShaderGroup.Builder sky =
        studioGroup(system, studio.environment == null ? "studio" : "surround");
    if (studio.environment != null) {
      sky.set(0, "image", Value.of(studio.environment));
    }
    // The ball's seam faces -z, away from the camera.
    Vec3 eye = new Vec3(0, 2.2f, 6.4f);
    scene =
        new Scene(
            Camera.looking(eye, new Vec3(0, -0.08f, 0).minus(eye), new Vec3(0, 1, 0), 43),
            mesh.build(),
            List.of(
                new Material(
                    isGrey ? groups.build(studioGroup(system, "paint")) : material,
                    displaces ? material : null,
                    false),
                new Material(groups.build(studioGroup(system, "floor")), null, false),
                new Material(groups.build(sky), null, false)),
            new Scene.Background(
                2, studio.environment == null ? TABLE_RESOLUTION : IMAGE_RESOLUTION),
            groups);
  }

  /** Stands a model on the floor, with its farthest point as far from its middle as the ball's. */
  private static void fit(MeshBuilder.Triples positions) {
    Vec3 low = positions.get(0);
    Vec3 high = low;
    for (int i = 0; i < positions.size(); i++) {
      Vec3 p = positions.get(i);
      low = new Vec3(Math.min(low.x(), p.x()), Math.min(low.y(), p.y()), Math.min(low.z(), p.z()));
      high =
          new Vec3(Math.max(high.x(), p.x()), Math.max(high.y(), p.y()), Math.max(high.z(), p.z()));
    }
    Vec3 middle = low.plus(high).times(0.5f);
    float radius = Float.MIN_NORMAL;
    for (int i = 0; i < positions.size(); i++) {
      radius = Math.max(radius, positions.get(i).minus(middle).length());
    }
    Vec3 foot = new Vec3(middle.x(), low.y(), middle.z());
    for (int i = 0; i < positions.size(); i++) {
      positions.set(i, new Vec3(0, -1, 0).plus(positions.get(i).minus(foot), 1 / radius));
    }
  }

  /** The group on the ball. A change of an interactive parameter shows in the next rendering. */
  public ShaderGroup material() {
    return material;
  }

  /** The scene, for a {@link Renderer}. */
  public Scene scene() {
    return scene;
  }

  private static ShaderGroup.Builder withSurface(ShaderGroup.Builder group) {
    Map.Entry<String, Shader> last = group.layers().lastEntry();
    Shader.Parameter shown =
        last.getValue().parameters().stream()
            .filter(output -> output.isOutput() && rank(output) > 0)
            .max(Comparator.comparingInt(MaterialBall::rank))
            .orElseThrow(
                () ->
                    new SceneException(
                        "shader '"
                            + last.getValue().name()
                            + "' sets no Ci, and has no output that is a closure, a colour or a"
                            + " float"));
    return group
        .layer(ADDED_LAYER, studioShader(shown.type().holdsClosures() ? "wrap" : "paint"))
        .connect(last.getKey(), shown.name(), ADDED_LAYER, "shown");
  }

  /** How well an output suits the ball; 0 if not at all. */
  private static int rank(Shader.Parameter output) {
    DataType type = output.type();
    if (type.equals(DataType.CLOSURE)) {
      return 5;
    }
    if (type.equals(DataType.COLOR)) {
      return output.name().equals("Cout") ? 4 : 3;
    }
    return type.isEquivalent(DataType.COLOR) ? 2 : type.equals(DataType.FLOAT) ? 1 : 0;
  }

  private static ShaderGroup.Builder studioGroup(ShadingSystem system, String name) {
    return system.newGroup(name).layer(name, studioShader(name));
  }

  private static Shader studioShader(String name) {
    return STUDIO_SHADERS.computeIfAbsent(
        name + ".osl",
        file -> {
          try (InputStream in =
              Objects.requireNonNull(MaterialBall.class.getResourceAsStream(file))) {
            return new OslCompiler().compile(file, new String(in.readAllBytes(), UTF_8));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
