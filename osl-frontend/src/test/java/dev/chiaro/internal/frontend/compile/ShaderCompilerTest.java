package dev.chiaro.internal.frontend.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The conventions of ops and defaults, on which other runtimes and tools rely. */
class ShaderCompilerTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          f = u * v; => mul f u v wrr
          N = transform(m, N); => transformn N m N wrr
          Ci = u * Ci; => mul Ci Ci u wrr
          Ci = diffuse(N); => closure Ci $const1 N wrr
          sincos(u, f, f); => sincos u f f rww
          getmatrix(s, s, m); => getmatrix $tmp1 s s m wrrw
          getattribute(s, f); => getattribute $tmp1 s f wrw
          f = texture(s, u, v, "blur", f, "alpha", f); => texture f s u v $const1 f $const2 f wrrrrrrw
          f = texture(s, u, v, s, f, s, 1.0); => texture f s u v s f s $const1 wrrrrWrr
          P.y = f; => compassign P $const1 f wrr
          """)
  void emitsOneOp(String statement, String op) {
    Master master = Sources.compile("shader t() { float f; matrix m; string s; " + statement + "}");
    assertEquals(List.of(op), Sources.listing(master));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          Dx(u) => [1]
          noise("perlin", P) => []
          noise("gabor", P, "bandwidth", 2) => [2]
          texture("a", u, v) => [2, 3]
          texture("a", u, v, u, v, u, v) => []
          """)
  void marksArgumentsThatNeedDerivatives(String call, String positions) {
    Op op = Sources.compile("shader t() { float f = " + call + "; }").ops().getLast();
    assertEquals(positions, op.derivArgs().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          int p = 1 << 4 | 0xffffffff % 2 => [-1]
          int p = -2147483648 => [-2147483648]
          float p = 7 / 2 => [3.0]
          float p = -(1.0 / 4.0) => [-0.25]
          color p = 2 => [2.0, 2.0, 2.0]
          point p[2] = { {1, 2, 3} } => [1.0, 2.0, 3.0, 0.0, 0.0, 0.0]
          string p[] = { "a" "b", "\\101" } => [ab, A]
          float p[] = {} => [0.0]
          closure matrix p = 0 => []
          """)
  void knowsLiteralDefaults(String parameter, String values) {
    Symbol symbol = Sources.compile("shader t(" + parameter + ") {}").symbol(0);
    assertEquals(values, symbol.values().list().toString());
    assertFalse(symbol.hasInitOps());
  }

  @Test
  void givesEachFieldItsOwnDefaultAndTheMetadata() {
    Master master = Sources.compile(Sources.resource("/everything.osl"));
    assertEquals(List.of("tint", "power"), master.symbol(master.indexOf("key")).structFields());
    assertFalse(master.symbol(master.indexOf("key.tint")).hasInitOps());
    assertTrue(master.symbol(master.indexOf("key.power")).hasInitOps());
    assertTrue(master.symbol(0).interpolated(false));
    assertEquals(3, master.symbol(0).defaultType().arrayLength());
  }

  /** The bodies of standard headers are checked only when called; copies on disk always are. */
  @Test
  void standardHeadersAreFreeOfWarnings(@TempDir Path folder) throws IOException {
    StringBuilder source = new StringBuilder();
    for (String name :
        List.of("stdosl", "color2", "color4", "vector2", "vector4", "matrix33", "oslutil")) {
      String text = Sources.resource("/dev/chiaro/shaders/include/" + name + ".h");
      text =
          text.replace(
              "#include \"chiaro_tuple.h\"",
              Sources.resource("/dev/chiaro/shaders/include/chiaro_tuple.h"));
      Files.writeString(folder.resolve(name + ".h"), text);
      source.append("#include <").append(name).append(".h>\n");
    }
    CompileOptions options = new CompileOptions(List.of(folder), List.of(), true);
    Compilation<Master> compiled =
        ShaderCompiler.compile(Sources.file(source + "shader s() {}"), options);
    assertEquals(7, compiled.headers().size());
    assertEquals(List.of(), compiled.warnings());
  }

  @Test
  void compilesALibraryToOneMasterForEachExport() {
    String source =
        """
        float root(float x) [[ int builtin = 1 ]];
        float twice(float x) { return x + x; }
        float big(float x, output int n) [[ int shared = 1 ]] { n = 1; return root(x); }
        void sin(float u, output float P) [[ int export = 1 ]] { int n; P = big(twice(u), n); }
        """;
    List<Master> masters = LibraryCompiler.compile(Sources.file(source), List.of());
    assertEquals(List.of("big", "sin"), masters.stream().map(Master::name).toList());
    assertEquals(
        List.of("x", "n", "$return"),
        masters.getFirst().params().stream().map(Symbol::name).toList());
    assertTrue(Sources.listing(masters.getFirst()).contains("root $return x wr"));
    assertEquals(
        List.of("functioncall", "functioncall", "add", "big"),
        masters.getLast().ops().stream().map(Op::name).toList());
    assertEquals("wrW", masters.getLast().ops().getLast().argrw());
  }
}
