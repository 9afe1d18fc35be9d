package dev.chiaro.internal.testing;

import static dev.chiaro.DataType.CLOSURE;
import static dev.chiaro.DataType.FLOAT;
import static dev.chiaro.DataType.NORMAL;
import static dev.chiaro.DataType.STRING;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.Backend;
import dev.chiaro.ClosureType;
import dev.chiaro.Global;
import dev.chiaro.OslCompiler;
import dev.chiaro.PointArray;
import dev.chiaro.RendererServices;
import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.ShadingSystem;
import org.junit.jupiter.api.function.Executable;

/** The small host that the tests of the API share. */
public final class Hosts {
  /** More than two batches, and no whole number of vectors. */
  public static final int POINTS = 1101;

  public static final RendererServices NO_SERVICES = new RendererServices() {};
  public static final ClosureType DIFFUSE =
      ClosureType.of(1, "diffuse", NORMAL).withKeyword("label", STRING);
  public static final ClosureType PHONG = ClosureType.of(2, "phong", NORMAL, FLOAT);
  public static final ClosureType LAYER = ClosureType.of(3, "layer", CLOSURE, CLOSURE);

  private Hosts() {}

  public static ShadingSystem system(Backend backend) {
    return ShadingSystem.builder()
        .backend(backend)
        .closure(DIFFUSE)
        .closure(PHONG)
        .closure(LAYER)
        .build();
  }

  public static Shader compile(String source) {
    return new OslCompiler().compile("test.osl", source);
  }

  /** One layer, {@code main}, whose statements set its output {@code float out}. */
  public static ShaderGroup.Builder draft(Backend backend, String parameters, String statements) {
    Shader shader =
        compile("shader test(" + parameters + " output float out = 0) {" + statements + "}");
    return system(backend).newGroup("test").layer("main", shader).output("main", "out");
  }

  public static ShaderGroup group(Backend backend, String statements) {
    return draft(backend, "", statements).build();
  }

  /** Each point's own index. */
  public static float[] ramp(int points) {
    float[] ramp = new float[points];
    for (int i = 0; i < points; i++) {
      ramp[i] = (float) i;
    }
    return ramp;
  }

  /** Binds {@code u} to a ramp, and {@code main.out} to the array. */
  public static ShadingContext bind(ShadingContext context, float[] out) {
    return context
        .input(Global.U, PointArray.of(ramp(out.length)))
        .output("main", "out", PointArray.of(out));
  }

  public static float[] shade(ShaderGroup group, RendererServices services, int points) {
    float[] out = new float[points];
    bind(group.newContext(services), out).shade(0, points);
    return out;
  }

  public static void assertRefused(String cause, Executable work) {
    String message = assertThrows(ShaderException.class, work).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
