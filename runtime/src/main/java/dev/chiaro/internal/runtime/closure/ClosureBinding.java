package dev.chiaro.internal.runtime.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.Report;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a call of {@code ServiceOp.CLOSURE} fills a component.
 *
 * @param layout null if the call is wrong, and gives the empty closure
 * @param sources for each cell, the position of its argument, or -1 for its default
 * @param problems what to report
 */
public record ClosureBinding(
    @Nullable ClosureLayout layout, List<Integer> sources, List<Problem> problems) {
  public record Problem(Report.Kind kind, String text) {}

  static final int NAME = 0;
  static final int TYPES = 1;
  static final int PLACE = 2;
  public static final int VALUES = 3;

  /** The types that the argument {@link #TYPES} spells. */
  public static List<DataType> types(String names) {
    List<DataType> types = new ArrayList<>();
    for (String name : names.split(",", -1)) {
      if (!name.isEmpty()) {
        types.add(DataType.parse(name));
      }
    }
    return types;
  }

  /** {@code strings} gives the text at a position of the arguments. */
  public static ClosureBinding of(ClosureCatalog.View closures, IntFunction<String> strings) {
    String call = "Closure '" + strings.apply(NAME) + "' at " + strings.apply(PLACE);
    ClosureLayout layout = closures.find(strings.apply(NAME));
    if (layout == null) {
      return wrong(call + " is not supported by this renderer");
    }
    List<DataType> given = types(strings.apply(TYPES));
    ClosureType type = layout.type;
    ClosureBinding binding =
        new ClosureBinding(
            layout,
            new ArrayList<>(Collections.nCopies(layout.defaults.size(), -1)),
            new ArrayList<>());
    int next = 0;
    int argument = VALUES;
    for (; next < type.parameterCount() && type.keyword(next).isEmpty(); next++) {
      DataType wanted = type.parameterType(next);
      if (next == given.size() || !wanted.isEquivalent(given.get(next))) {
        return wrong(call + " needs a " + wanted + " as argument " + (next + 1));
      }
      binding.route(layout, next, argument);
      argument += wanted.components();
    }
    for (; next < given.size(); next += 2) {
      if (!given.get(next).equals(DataType.STRING) || next + 1 == given.size()) {
        return wrong(call + " has more arguments than this renderer takes");
      }
      String keyword = strings.apply(argument++);
      DataType value = given.get(next + 1);
      int parameter = indexOf(type, keyword, value);
      if (parameter >= 0) {
        binding.route(layout, parameter, argument);
      } else {
        binding.problems.add(
            new Problem(
                Report.Kind.WARNING, call + " has no " + value + " keyword \"" + keyword + "\""));
      }
      argument += value.components();
    }
    return binding;
  }

  /**
   * The binding of a call in the code, or null unless its keywords are constant and all is well.
   */
  static @Nullable ClosureBinding ofClean(ClosureCatalog.View closures, List<IrValue> arguments) {
    // No keyword is empty, so one that is computed counts as a problem.
    ClosureBinding binding =
        of(
            closures,
            position ->
                arguments.get(position) instanceof Constant text ? text.asString().toString() : "");
    return binding.problems.isEmpty() ? binding : null;
  }

  private static ClosureBinding wrong(String text) {
    return new ClosureBinding(null, List.of(), List.of(new Problem(Report.Kind.ERROR, text)));
  }

  private static int indexOf(ClosureType closure, String keyword, DataType type) {
    for (int i = 0; i < closure.parameterCount() && !keyword.isEmpty(); i++) {
      if (closure.keyword(i).equals(keyword) && closure.parameterType(i).isEquivalent(type)) {
        return i;
      }
    }
    return -1;
  }

  private void route(ClosureLayout target, int parameter, int argument) {
    for (int i = 0; i < target.type.parameterType(parameter).components(); i++) {
      sources.set(target.cell(parameter, i), argument + i);
    }
  }

  ClosureLayout requireLayout() {
    return Objects.requireNonNull(layout);
  }

  /** The component's cells, from the call's arguments. */
  public List<IrValue> cells(List<IrValue> arguments) {
    List<IrValue> cells = new ArrayList<>(requireLayout().defaults);
    for (int cell = 0; cell < cells.size(); cell++) {
      if (sources.get(cell) >= 0) {
        cells.set(cell, arguments.get(sources.get(cell)));
      }
    }
    return cells;
  }
}
