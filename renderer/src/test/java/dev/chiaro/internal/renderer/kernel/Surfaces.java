package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.Backend;
import dev.chiaro.OslCompiler;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.geometry.Shapes;
import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.shading.Shading;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.runtime.kernel.BlockKernel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shades a closure at sites whose normal is z, so that tests meet lobes as a shader gives them. */
final class Surfaces {
  private static final ShadingSystem SYSTEM = Renderer.newSystem().build();

  /** The weight is zero if the draw was lost. */
  record Bounce(Vec3 direction, Vec3 weight) {}

  private final Workbench bench;
  private final Map<String, BlockKernel.Runner> runners = new HashMap<>();

  /** The expression may use {@code N} and the tangent {@code T}. */
  Surfaces(String expression) {
    String source =
        "closure color thinlayer(normal n, vector u, float ior, float roughness, float anisotropy, float thickness, color reflected, color passed, color extinction) [[ int builtin = 1 ]];"
            + "surface s(vector T = vector(1, 0, 0)) { Ci = "
            + expression
            + "; }";
    ShaderGroup group =
        SYSTEM
            .newGroup("test")
            .layer("s", new OslCompiler().compile("s.osl", source))
            .flattenClosures()
            .build();
    MeshBuilder mesh = new MeshBuilder();
    Shapes.quad(mesh, Vec3.ZERO, new Vec3(1, 0, 0), new Vec3(0, 1, 0), 1, 0);
    Stage stage = Checks.stage(mesh.build(), group);
    bench = stage.newBench();
    var _ = new Shading(stage, bench, (_, _) -> {}).shadeSurface(group, bench.batch());
  }

  static Vec3 view(float cosine) {
    return Directions.at(cosine, 0.1f);
  }

  Surfaces from(Vec3 view) {
    return from(view, false);
  }

  Surfaces from(Vec3 view, boolean inside) {
    for (int site = 0; site < bench.batch(); site++) {
      bench.floats().put(bench.site(Layout.Site.I) + site, -view.x());
      bench.floats().put(bench.site(Layout.Site.I + 1) + site, -view.y());
      bench.floats().put(bench.site(Layout.Site.I + 2) + site, -view.z());
      bench.ints().put(bench.site(Layout.Site.BACKFACING) + site, inside ? 1 : 0);
    }
    bench.run(TracerKernel.PREPARE, bench.batch());
    return this;
  }

  float[][] run(String check, float[][] inputs) {
    BlockKernel.Runner runner =
        runners.computeIfAbsent(check, _ -> bench.newRunner(Checks.kernel(check, Backend.WIDE)));
    return Checks.run(runner, bench.floats(), bench.bank(0), bench.site(0), inputs);
  }

  Vec3 emission() {
    return new Vec3(
        bench.floats().get(bench.site(Layout.Site.EMISSION)),
        bench.floats().get(bench.site(Layout.Site.EMISSION + 1)),
        bench.floats().get(bench.site(Layout.Site.EMISSION + 2)));
  }

  /** For each direction of light, the value's three channels and then the density. */
  float[][] respond(List<Vec3> lights) {
    return run(
        "check_response",
        lights.stream()
            .map(light -> new float[] {light.x(), light.y(), light.z()})
            .toArray(float[][]::new));
  }

  List<Bounce> draw(int count) {
    return Arrays.stream(run("check_bounce", Checks.numbers(count)))
        .map(row -> new Bounce(Vec3.at(row, 0), Vec3.at(row, 1)))
        .toList();
  }

  /** What a white furnace gives back, by sampling. */
  Vec3 furnace() {
    int samples = 1 << 13;
    return draw(samples).stream()
        .map(Bounce::weight)
        .reduce(Vec3.ZERO, Vec3::plus)
        .times(1f / samples);
  }
}
