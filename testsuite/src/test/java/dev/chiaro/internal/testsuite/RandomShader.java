package dev.chiaro.internal.testsuite;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes a well-typed shader that always ends, from a seed. It has varying and uniform control flow
 * with every kind of jump, short and long arrays under varying indices, structs, aliased arguments,
 * derivatives, infinities, NaNs and printing. Its inputs {@code a} and {@code b} and its output
 * {@code f} let it be a layer.
 */
final class RandomShader {

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private List<String> floats = new ArrayList<>();
  private List<String> ints = new ArrayList<>();
  private final List<String> counters = new ArrayList<>();

  /** Arrays of up to eight elements are indexed by selects, and longer ones by gathers. */
  private final int length;

  private int functions;
  private int names;
  private boolean inFunction;

  private RandomShader(long seed) {
    random = new SplittableRandom(seed);
    length = random.nextBoolean() ? 5 : 11;
  }

  static String source(long seed) {
    return new RandomShader(seed).shader();
  }

  private String shader() {
    line("struct Pair { float x; int n; };");
    for (int count = random.nextInt(3); functions < count; functions++) {
      inFunction = true;
      line("float fn" + functions + "(float p, output float q, output int k) {");
      body(List.of("q"), List.of("k"), "p", 4);
      line("return " + number(2) + ";\n}");
    }
    inFunction = false;
    line("shader layer(float a = u, float b = 0.75, int turns = 3,");
    line("    output float f = 0, output int i = 0, output color Cout = 0) {");
    body(List.of("f", "Cout[0]"), List.of("i"), "v", 8);
    line("Cout += c + color(x + y, table[n & 3] + table[4], s.x + Dx(x) + Dy(f));");
    line("f += " + number(2) + ";\ni += n + s.n + marks[n & 3];\n}");
    return text.toString();
  }

  private void body(
      List<String> floatOutputs, List<String> intOutputs, String input, int statements) {
    String more = ", 7, 3, 0, 2, 6, 4".substring(0, 3 * (length - 5));
    line(
        "float x = %s, y = 0.5, table[%d] = { 1, 0.5, %1$s, 2, -1%s };"
            .formatted(input, length, more));
    line("int n = 1, marks[%d] = { 3, 1, 4, 1, 5%s };".formatted(length, more));
    line("color c = 0.25;\nPair s = { 0.125, 2 };");
    floats = new ArrayList<>(List.of("x", "y", "s.x"));
    floats.addAll(floatOutputs);
    ints = new ArrayList<>(List.of("n", "s.n"));
    ints.addAll(intOutputs);
    statements(statements, 3);
  }

  private void statements(int most, int depth) {
    for (int count = 1 + random.nextInt(most); count > 0; count--) {
      statement(depth);
    }
  }

  private void statement(int depth) {
    switch (random.nextInt(depth > 0 ? 15 : 10)) {
      case 0, 1 -> line(pick(floats) + pick(" = ", " += ", " -= ") + number(3) + ";");
      case 2 -> line(pick(ints) + pick(" = ", " += ", " ^= ") + integer(3) + ";");
      case 3 -> line("table[" + index() + "] = " + number(2) + ";");
      case 4 -> line("marks[" + index() + "] += " + integer(1) + ";");
      case 5 -> line(pick("c = c * 0.5 + ", "c[(" + integer(1) + ") & 1] = ") + number(2) + ";");
      case 6 -> line("{ float old = x; x = y; y = old; }");
      case 7 ->
          line(
              "if (%s) printf(\"%d %%d %%g\\n\", %s, %s);"
                  .formatted(condition(1), names++, integer(1), number(1)));
      case 8, 9 -> line("if (" + condition(2) + ") " + jump());
      case 10, 11, 12 -> branch(depth);
      default -> loop(depth);
    }
  }

  private String jump() {
    if (!counters.isEmpty() && random.nextInt(4) > 0) {
      return pick("break;", "continue;");
    }
    if (random.nextInt(4) == 0) {
      return "exit();";
    }
    return inFunction ? "return " + number(1) + ";" : pick("return;", "x = -x;", "n++;");
  }

  private void branch(int depth) {
    line("if (" + condition(2) + ") {");
    statements(3, depth - 1);
    if (random.nextInt(5) == 0) {
      line(jump());
    }
    if (random.nextBoolean()) {
      line("} else {");
      statements(3, depth - 1);
    }
    line("}");
  }

  private void loop(int depth) {
    String counter = "t" + names++;
    String bound = pick("2", "3", inFunction ? "4" : "turns", "((" + integer(1) + ") & 3)");
    int form = random.nextInt(4);
    if (form < 2) {
      line("for (int %1$s = 0; %1$s < %2$s; ++%1$s) {".formatted(counter, bound));
    } else {
      line("int " + counter + " = 0;");
      line(form == 2 ? "while (" + counter + "++ < " + bound + ") {" : "do {");
    }
    counters.add(counter);
    statements(4, depth - 1);
    counters.removeLast();
    line(form == 3 ? "} while (++" + counter + " < " + bound + ");" : "}");
  }

  private String number(int depth) {
    if (depth == 0) {
      return switch (random.nextInt(6)) {
        case 0 -> pick("0.0", "1.0", "0.5", "2.0", "0.3", "(-1.5)");
        case 1 -> pick("u", "v", "P[0]", "c[1]");
        case 2 -> inFunction ? "p" : pick("a", "b");
        default -> pick(floats);
      };
    }
    String first = number(depth - 1);
    return switch (random.nextInt(17)) {
      case 11 ->
          pick("(%s * 3e38)", "(%1$s * 3e38 - %1$s * 2e38)", "(-(%s * 3e38 * v))").formatted(first);
      case 12 ->
          pick("tanh", "asin", "exp", "round", "sign", "(float) hashnoise", "(float) cellnoise")
              + "("
              + first
              + ")";
      case 13 ->
          pick("atan2(%s, %s)", "pow(%s, %s)", "(float) noise(point(%s, %s, 0.4))")
              .formatted(first, number(depth - 1));
      case 0, 1, 2, 3 -> "(" + first + pick(" + ", " - ", " * ", " / ") + number(depth - 1) + ")";
      case 4 ->
          pick("sin", "floor", "abs", "sqrt", "atan", "Dx", "Dy", "(float) noise")
              + "(clamp("
              + first
              + ", -9, 9))";
      case 5 -> pick("min", "max", "mod", "step") + "(" + first + ", " + number(depth - 1) + ")";
      case 6 -> "(" + condition(depth - 1) + " ? " + first + " : " + number(depth - 1) + ")";
      case 7 -> "table[" + index() + "]";
      case 8 -> "float(" + integer(depth - 1) + " % 16)";
      case 9 ->
          functions == 0
              ? first
              : "fn%d(%s, %s, %s)"
                  .formatted(
                      random.nextInt(functions),
                      pick(first, "x"),
                      pick("x", "y", "s.x"),
                      pick(ints));
      case 10 -> "spline(\"linear\", " + first + ", table)";
      default -> first;
    };
  }

  private String integer(int depth) {
    if (depth == 0) {
      return switch (random.nextInt(5)) {
        case 0 -> Integer.toString(random.nextInt(5));
        case 1 -> "int(" + pick("u", "v") + " * 7)";
        case 2 -> counters.isEmpty() ? "1" : pick(counters);
        default -> pick(ints);
      };
    }
    String first = integer(depth - 1);
    return switch (random.nextInt(7)) {
      case 0, 1, 2 ->
          "("
              + first
              + pick(" + ", " - ", " * ", " / ", " % ", " & ", " | ", " >> ")
              + integer(depth - 1)
              + ")";
      case 3 -> "int(" + number(depth - 1) + " * 4)";
      case 4 -> "marks[(" + first + ") & 3]";
      case 5 -> condition(depth - 1);
      default -> first;
    };
  }

  /** Now and then out of range, which is reported and clamped. */
  private String index() {
    return random.nextInt(12) == 0
        ? "(" + integer(0) + " & " + (2 * Integer.highestOneBit(length) - 1) + ")"
        : "(" + integer(1) + " & 15) % " + length;
  }

  private String condition(int depth) {
    String compare = pick(" < ", " <= ", " > ", " == ", " != ");
    return switch (random.nextInt(depth > 0 ? 6 : 3)) {
      case 0 -> "(" + pick("u", "v") + " > 0." + random.nextInt(1, 10) + ")";
      case 1, 3 -> "(" + number(depth) + compare + number(0) + ")";
      case 2 -> "(" + integer(depth) + compare + integer(0) + ")";
      case 4 -> "(" + condition(depth - 1) + pick(" && ", " || ") + condition(depth - 1) + ")";
      default -> "(!" + condition(depth - 1) + ")";
    };
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
