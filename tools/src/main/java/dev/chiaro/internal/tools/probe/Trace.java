package dev.chiaro.internal.tools.probe;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.tools.probe.ValueProbe.Operation;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;

/** Prints the assignments of one point as they happen, and finds where its numbers go wrong. */
public final class Trace {
  private final ShaderGroup.Builder builder;
  private final GroupSpec group;
  private final ValueProbe probe;
  private final Predicate<String> isShown;
  private final long limit;
  private final PrintStream out;
  private final Listings listings = new Listings();
  private final List<String> faults = new ArrayList<>();
  private long assignments;
  private int layer = -1;
  private boolean sawNan;

  /**
   * Prepares a trace.
   *
   * @param isShown chooses variables by their names
   * @param limit the most assignments to print; the search for a fault goes on after them
   */
  public Trace(
      ShaderGroup.Builder builder, Predicate<String> isShown, long limit, PrintStream out) {
    this.builder = builder;
    group = Internals.get().spec(builder);
    this.isShown = isShown;
    this.limit = limit;
    this.out = out;
    probe = new ValueProbe(group);
  }

  /** The group to shade one point with. */
  public ShaderGroup compile() {
    return probe.compile(
        builder,
        probe.lower(0),
        new Interpreter(),
        (_, arguments, _) -> {
          if (probe.event(arguments[0]) instanceof Operation operation) {
            follow(operation, arguments);
          }
        });
  }

  private void follow(Operation operation, int[] arguments) {
    for (Reading result : operation.results()) {
      if (!result.name().isEmpty() && isShown.test(result.name()) && ++assignments <= limit) {
        if (operation.layer() != layer && group.layers().size() > 1) {
          out.println("layer " + Instrument.title(group.layer(operation.layer())));
        }
        layer = operation.layer();
        out.println(operation.place() + ": " + result.describe(arguments));
      }
      if (!sawNan && result.holds(arguments, Double::isNaN)) {
        sawNan = true;
        faults.add(fault("NaN", Double::isNaN, operation, result, arguments));
      } else if (faults.isEmpty() && result.holds(arguments, Double::isInfinite)) {
        faults.add(fault("infinity", Double::isInfinite, operation, result, arguments));
      }
    }
  }

  private String fault(
      String what, DoublePredicate isBad, Operation operation, Reading result, int[] arguments) {
    StringBuilder text = new StringBuilder("first " + what + ": " + operation.place());
    if (group.layers().size() > 1) {
      text.append(", in layer ").append(Instrument.title(group.layer(operation.layer())));
    }
    String line = listings.text(operation.place());
    text.append(line.isEmpty() ? "" : "\n    " + line);
    StringJoiner operands = new StringJoiner(" and ", " from ", "").setEmptyValue("");
    operation.operands().forEach(operand -> operands.add(operand.describe(arguments)));
    text.append("\n    '")
        .append(operation.name())
        .append("' gave ")
        .append(result.describe(arguments))
        .append(operands);
    if (operation.operands().stream().anyMatch(operand -> operand.holds(arguments, isBad))) {
      text.append("\n    no line computed it: it came in as a constant, a parameter or a global");
    }
    return text.toString();
  }

  /** Prints the verdict, once the point is shaded or has been stopped. */
  public void finish() {
    if (assignments > limit) {
      out.println(
          "... and " + (assignments - limit) + " more; --limit shows more, and --only fewer");
    }
    out.println();
    out.println(faults.isEmpty() ? "no line made a NaN or an infinity" : String.join("\n", faults));
  }
}
