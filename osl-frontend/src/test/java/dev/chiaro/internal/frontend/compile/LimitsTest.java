package dev.chiaro.internal.frontend.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.oso.Master;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static String repeated(int count, IntFunction<String> piece) {
    return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining());
  }

  private static String shader(String body) {
    return "shader s(output float o = 0) {\n" + body + "}";
  }

  private static void assertRefused(String source, String limit) {
    String message = Sources.failure(source).diagnostics().getLast().message();
    assertTrue(message.contains(limit), message);
  }

  @Test
  void compilesAHundredThousandLinesInDeepBlocks() {
    String lines = repeated(100_000, i -> "o += " + i + ";\n");
    Master master = Sources.compile(shader("{".repeat(2000) + lines + "}".repeat(2000)));
    assertEquals(100_001, master.ops().getLast().line());
  }

  @Test
  void keepsALargeTableAsOneConstant() {
    String table = "color t[64000] = {" + repeated(64_000, i -> "{" + i + ", 0, 1},") + "};";
    Master master = Sources.compile(shader(table));
    assertEquals(1, master.ops().size());
    assertEquals(63_999, master.symbols().getLast().values().floatAt(3 * 63_999));
  }

  @Test
  void compilesAThousandBranches() {
    String chain = repeated(1000, i -> "if (u < " + i + ") o = " + i + "; else ");
    assertEquals(3001, Sources.compile(shader(chain + "o = -1;")).ops().size());
  }

  @Test
  void triesNestedListsInPolynomialTime() {
    String overloads =
        "struct A { float a; }; struct B { float a, b; };"
            + "float f(A a) { return a.a; } float f(B b) { return b.b; }";
    String call = "o = " + "f({".repeat(100) + "u" + "})".repeat(100) + ";";
    assertEquals(
        "o",
        Sources.listing(Sources.compile(overloads + shader(call))).getLast().split(" ", -1)[1]);
  }

  @Test
  void refusesDeepNesting() {
    assertRefused(shader("o = " + "(".repeat(100_000)), "limit of 10000");
    assertRefused(shader("o = u" + " + u".repeat(100_000) + ";"), "limit of 10000");
    assertRefused(shader("if (u) ".repeat(6000) + ";"), "limit of 5000");
    assertRefused("#define F(x) x\n" + "F(".repeat(1200) + ")".repeat(1200), "limit of 1000");
  }

  @Test
  void refusesRunawayMacros() {
    String doubling = repeated(60, i -> "#define A" + (i + 1) + " A" + i + " A" + i + "\n");
    assertRefused("#define A0\n" + doubling + "A60", "6000000 tokens");
    String pasting = "#define C(a, b) a##b\n#define D(x) C(x, x)\n";
    assertRefused(pasting + "D(".repeat(60) + "x" + ")".repeat(60), "6000000 tokens");
  }

  @Test
  void refusesRunawayInlining() {
    String doubling = repeated(60, i -> "void f" + (i + 1) + "() { f" + i + "(); f" + i + "(); }");
    assertRefused("void f0() {}" + doubling + shader("f60();"), "1500000 ops");
  }

  @Test
  void refusesHugeData() {
    assertRefused(shader("float a[2000000000];"), "1048576");
    String doubling = repeated(60, i -> "struct S" + (i + 1) + " { S" + i + " a, b; };");
    assertRefused("struct S0 { int a; };" + doubling, "4096 fields");
  }
}
