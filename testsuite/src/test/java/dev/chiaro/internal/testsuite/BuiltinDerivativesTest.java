package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the derivatives of the pure built-ins against finite differences. */
class BuiltinDerivativesTest {
  // Gabor kernels are cut off, so that noise has small jumps; none lies at these points.
  private static final int SIDE = 4;
  private static final double STEP = 1.0 / 2048;

  @TempDir Path folder;

  static Stream<String> expressions() {
    return """
    vector(sin(x), cos(x), tan(x / 2))
    vector(asin(x / 3), acos(y / 3), atan(x * y))
    vector(atan2(y, x), sinh(x), cosh(y))
    vector(tanh(x), erf(x), erfc(y))
    vector(exp(x), exp2(y), expm1(x))
    vector(log(s + t), log2(s * t), log10(s))
    vector(sqrt(s * t), inversesqrt(s + t), cbrt(x))
    vector(pow(s, y), pow(x, 3), pow(2, x))
    vector(x / (y + 3), fmod(x, 0.7), mod(y, 0.9))
    vector(abs(x), min(x, y), max(x, y))
    vector(mix(x, y, s), smoothstep(-3, 3 + t, x), clamp(x, -1, 1))
    vector(dot(p, q), length(p), distance(p, q))
    cross(p, q) + normalize(p)
    vector(hypot(x, y), degrees(x) / 50, radians(y) * 50)
    reflect(p, normalize(q)) + refract(normalize(p), normalize(q), 0.7) + faceforward(p, vector(1), vector(1))
    rotate(p, 0.7, vector(1, 2, 3))
    vector(linearstep(-4, 4 + t, x), smooth_linearstep(-3, 3, x, 2), distance(point(-9), point(9), p))
    transform("myspace", "shader", p) + vector("object", x, y, s)
    vector(psnoise(x, 3), psnoise(x, y, 2, 3), pnoise(p, s, point(2), 3))
    transform(matrix(2, 1, 0, 0.1, 0, 1, 3, 0.2, 1, 0, 1, 0, 1, 2, 3, 4), p)
    transform(matrix(2, 1, 0, 0, 0, 1, 3, 0, 1, 0, 1, 0, 1, 2, 3, 1), normal(q))
    transformc("hsv", c) + transformc("hsl", c) + luminance(c)
    transformc("hsv", "rgb", c) + transformc("hsl", "rgb", c / 3)
    transformc("YIQ", c) + transformc("xyY", c) + transformc("xyY", "XYZ", c)
    transformc("sRGB", c) + transformc("sRGB", "rgb", c)
    vector(snoise(x), snoise(x, y), snoise(p))
    (vector)noise("perlin", p)
    (vector)noise("uperlin", p, s)
    (vector)pnoise("perlin", p, point(2))
    vector(noise("simplex", x), noise("simplex", x, y), noise("simplex", p))
    (vector)noise("usimplex", p, s)
    (float)noise("gabor", p / 9, "do_filter", 0)
    vector(spline("catmull-rom", s, knots), spline("bezier", s, moving), spline("hermite", s, moving))
    spline("bspline", s, ramp)
    splineinverse("catmull-rom", s, knots)
    vector(moving[(int)(s * 5)], p[(int)(t * 3)], select(x, y, s > 0.5))
    """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("expressions")
  void agreesWithCentralDifferences(String expression) throws IOException {
    String source =
        """
        vector f(float s, float t) {
        %s
            return %s;
        }
        shader test() {
            float s = 0.031 + 0.93 * u, t = 0.043 + 0.91 * v, h = %s;
            vector here = f(s, t), ahead[4];
            for (int i = 0; i < 4; ++i)
                ahead[i] = f(s + (i == 0 ? h : i == 1 ? -h : 0.0), t + (i == 2 ? h : i == 3 ? -h : 0.0));
            printf("%%.9g %%.9g ", Dx(here) / Dx(s), Dy(here) / Dy(t));
            printf("%%.9g %%.9g\\n", (ahead[0] - ahead[1]) / (2 * h), (ahead[2] - ahead[3]) / (2 * h));
        }
        """
            .formatted(Files.readString(Harness.resource("builtins/operands.h")), expression, STEP);
    List<String> lines =
        new Harness(folder)
            .add(source)
            .shade("-g " + SIDE + " " + SIDE + " --center test")
            .lines()
            .toList();
    assertEquals(SIDE * SIDE, lines.size());
    double largest = 0;
    for (String line : lines) {
      String[] numbers = line.split(" ", -1);
      for (int i = 0; i < 6; i++) {
        double difference = Double.parseDouble(numbers[i + 6]);
        double allowed = 0.01 * Math.max(1, Math.abs(difference));
        assertEquals(difference, Double.parseDouble(numbers[i]), allowed, line);
        largest = Math.max(largest, Math.abs(difference));
      }
    }
    assertTrue(largest > 0.1, "the expression hardly varies");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          floor(u) + ceil(u) + round(u) + trunc(u) + sign(u) + step(0.2, u) + logb(u) | 0
          (float)cellnoise(P) + (float)hashnoise(P) | 0
          N[0] + Dx(u * u) | 0
          determinant(matrix(u)) | 0
          spline("constant", u, moving) + spline(u > 0 ? "constant" : "", u, moving) | 0
          sqrt(u - 0.5) + inversesqrt(u - 0.5) + cbrt(u - 0.5) | 0
          length(vector(u - 0.5)) | 0
          fmod(0.7, u) | 0
          min(u, 1 - u) | 1
          max(u, 1 - u) | -1
          pow(2, u - 0.5) | 0.693147
          """)
  void followsTheRulesAtStepsAndTies(String expression, double slope) {
    String code =
        "float moving[4] = {u, u, u, u}; printf(\"%%.9g\", Dx(%s) / Dx(u));".formatted(expression);
    assertEquals(slope, Double.parseDouble(new Harness(folder).body(code)), 1e-5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          filterwidth(3 * u + 4 * v) | 5
          area(2 * P) | 4
          dot(calculatenormal(P), N) | 1
          """)
  void measuresTheFootprint(String expression, String expected) {
    assertEquals(expected, new Harness(folder).body("printf(\"%%g\", %s);".formatted(expression)));
  }
}
