package dev.chiaro.internal.cli.grid;

import static dev.chiaro.DataType.COLOR;
import static dev.chiaro.DataType.FLOAT;
import static dev.chiaro.DataType.INT;
import static dev.chiaro.DataType.STRING;
import static dev.chiaro.DataType.VECTOR;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.RendererServices;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import java.util.List;
import java.util.Map;

/**
 * What lies around {@code testshade}'s grid, and is the same for all its points: a camera at the
 * origin that looks down z with a field of 90 degrees, a few named spaces, and the closures that
 * exist. Shaders that were written against other {@code testshade}s depend on these very values.
 *
 * @param userData the values that the command line adds to the geometry
 */
public record GridScene(Grid grid, String rayType, List<Map.Entry<String, Value>> userData)
    implements Surroundings {
  static final float FIELD_OF_VIEW = 90;

  public GridScene(Grid grid) {
    this(grid, "camera", List.of());
  }

  @Override
  public RendererServices newRenderer() {
    return new GridRenderer(this);
  }

  /**
   * Begins a system with the closures that exist. Nothing switches on them, so they share an id.
   */
  public static ShadingSystem.Builder newSystem() {
    ShadingSystem.Builder setup = ShadingSystem.builder();
    List.of(
            of("emission"),
            of("background"),
            of("transparent"),
            of("holdout"),
            of("diffuse", VECTOR).withKeyword("label", STRING),
            of("phong", VECTOR, FLOAT).withKeyword("label", STRING),
            of("translucent", VECTOR),
            of("oren_nayar", VECTOR, FLOAT),
            of("reflection", VECTOR, FLOAT),
            of("refraction", VECTOR, FLOAT),
            of("ward", VECTOR, VECTOR, FLOAT, FLOAT),
            of("microfacet", STRING, VECTOR, VECTOR, FLOAT, FLOAT, FLOAT, INT),
            of("debug", STRING),
            of(
                    "parameter_test",
                    INT,
                    FLOAT,
                    COLOR,
                    VECTOR,
                    STRING,
                    INT.arrayOf(5),
                    VECTOR.arrayOf(5),
                    COLOR.arrayOf(5),
                    FLOAT.arrayOf(5),
                    STRING.arrayOf(5))
                .withKeyword("int_key", INT)
                .withKeyword("float_key", FLOAT)
                .withKeyword("color_key", COLOR)
                .withKeyword("vector_key", VECTOR)
                .withKeyword("string_key", STRING))
        .forEach(setup::closure);
    return setup;
  }

  private static ClosureType of(String name, DataType... parameters) {
    return ClosureType.of(0, name, parameters);
  }
}
