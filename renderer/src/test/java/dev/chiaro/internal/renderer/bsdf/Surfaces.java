package dev.chiaro.internal.renderer.bsdf;

import static org.junit.jupiter.api.Assertions.fail;

import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.math.Directions;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Sobol;
import dev.chiaro.internal.renderer.math.Vec3;

/**
 * Shades a closure at a point whose normal is z, so that tests meet lobes as a shader gives them.
 */
final class Surfaces {
  private static final ShadingSystem SYSTEM = ClosureKind.register(ShadingSystem.builder()).build();

  private final ClosureReader reader;
  private final int[] closure = new int[1];

  /** The expression may use {@code N} and the tangent {@code T}. */
  Surfaces(String expression) {
    String source = "surface s(vector T = vector(1, 0, 0)) { Ci = " + expression + "; }";
    ShadingContext context =
        SYSTEM
            .newGroup("test")
            .layer("s", new OslCompiler().compile("s.osl", source))
            .build()
            .newContext(new RendererServices() {})
            .onReport(report -> fail(report.text()))
            .input(Global.N, PointArray.interleaved(new float[] {0, 0, 1}, 0, 0))
            .output(Global.CI, PointArray.of(closure));
    context.shade(0, 1);
    reader = new ClosureReader(context.closures());
  }

  static Vec3 view(float cosine) {
    return Directions.at(cosine, 0.1f);
  }

  ClosureReader read(Vec3 view, boolean inside) {
    reader.read(closure[0], new Viewpoint(view, Vec3.Z, inside, 0));
    reader.bsdf().prepare(Rgb.WHITE);
    return reader;
  }

  Bsdf from(Vec3 view) {
    return read(view, false).bsdf();
  }

  static Bsdf.Bounce draw(Bsdf bsdf, int sample) {
    Sobol.Pair pair = Sobol.pair(0, sample, 0);
    return bsdf.sample(pair.u(), pair.v(), Sobol.pair(0, sample, 1).u());
  }

  /** What a white furnace gives back, by sampling. */
  static Rgb furnace(Bsdf bsdf) {
    int samples = 1 << 13;
    Rgb sum = Rgb.BLACK;
    for (int i = 0; i < samples; i++) {
      Bsdf.Bounce bounce = draw(bsdf, i);
      sum = bounce == null ? sum : sum.plus(bounce.weight());
    }
    return sum.times(1f / samples);
  }
}
