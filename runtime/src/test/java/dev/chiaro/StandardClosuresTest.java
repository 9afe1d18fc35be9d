package dev.chiaro;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of the standard headers that need more of a renderer than {@code testshade} has. */
class StandardClosuresTest {
  /** A letter for each parameter: int, float, string, triple or closure. */
  @ParameterizedTest
  @CsvSource({
    "background, ''",
    "debug, s",
    "diffuse, t",
    "emission, ''",
    "holdout, ''",
    "microfacet, sttfffi",
    "oren_nayar, tf",
    "phong, tf",
    "reflection, tf",
    "refraction, tf",
    "subsurface, fftt",
    "translucent, t",
    "transparent, ''",
    "ward, ttff",
    "anisotropic_vdf, ttf",
    "burley_diffuse_bsdf, ttf",
    "chiang_hair_bsdf, tttttfffffffft",
    "conductor_bsdf, ttfftts",
    "dielectric_bsdf, ttttfffs",
    "generalized_schlick_bsdf, ttttffttfs",
    "layer, cc",
    "medium_vdf, tftffi",
    "oren_nayar_diffuse_bsdf, ttf",
    "sheen_bsdf, ttf",
    "subsurface_bssrdf, tttf",
    "translucent_bsdf, tt",
    "transparent_bsdf, ''",
    "uniform_edf, t"
  })
  void eachClosureReachesTheRendererWithItsArguments(String name, String letters) {
    List<DataType> types = new ArrayList<>();
    StringJoiner given = new StringJoiner(", ");
    StringJoiner shown = new StringJoiner(", ");
    for (int i = 1; i <= letters.length(); i++) {
      record Argument(DataType type, String given, String shown) {}
      Argument argument =
          switch (letters.charAt(i - 1)) {
            case 'i' -> new Argument(DataType.INT, "#", "#");
            case 'f' -> new Argument(DataType.FLOAT, "#.5", "#.5");
            case 's' -> new Argument(DataType.STRING, "\"#\"", "\"#\"");
            case 't' -> new Argument(DataType.VECTOR, "vector(#, 0, 1)", "(#, 0, 1)");
            default -> new Argument(DataType.CLOSURE, "none", "");
          };
      types.add(argument.type());
      given.add(argument.given().replace("#", "" + i));
      shown.add(argument.shown().replace("#", "" + i));
    }
    ShadingSystem system =
        ShadingSystem.builder()
            .closure(ClosureType.of(1, name, types.toArray(DataType[]::new)))
            .build();
    String body = "closure color none = 0; printf(\"%s\", " + name + "(" + given + "));";
    assertEquals(
        "(1, 1, 1) * " + name + " (" + shown + ")",
        printed(system, new RendererServices() {}, "shader s() { " + body + " }"));
  }

  @Test
  void wireframeIsOneNearAnEdgeOfTheRenderersTriangle() {
    RendererServices triangle =
        new RendererServices() {
          @Override
          public void attribute(int point, String object, String name, int index, Datum result) {
            float[] corners = {-1, -0.1f, 0, 1, -0.1f, 0, 0, 2, 0};
            for (int i = 0; name.equals("geom:trianglevertices") && i < corners.length; i++) {
              result.setFloat(i, corners[i]);
            }
          }
        };
    String source =
        """
        #include "oslutil.h"
        shader s() {
            printf("%g %g %g", wireframe("triangles", 0.3, 0), wireframe("triangles", 0.1, 0), wireframe());
        }
        """;
    assertEquals("1 0 0", printed(ShadingSystem.builder().build(), triangle, source));
  }

  private static String printed(ShadingSystem system, RendererServices renderer, String source) {
    StringBuilder text = new StringBuilder();
    system
        .newGroup("g")
        .layer("only", new OslCompiler().compile("s.osl", source))
        .build()
        .newContext(renderer)
        .onReport(report -> text.append(report.text()))
        .shade(0, 1);
    return text.toString();
  }
}
