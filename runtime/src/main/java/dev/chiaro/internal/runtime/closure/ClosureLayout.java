package dev.chiaro.internal.runtime.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.ir.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the parameters of one type of closure lie among a component's cells. */
public final class ClosureLayout {
  public final ClosureType type;

  /** What tells its components from other nodes. */
  public final int kind;

  /** The start of each parameter, and then the end of the last. */
  private final int[] offsets;

  /** What each cell holds unless a call gives it. */
  final List<Constant> defaults = new ArrayList<>();

  /** The cells that hold closures. */
  final List<Integer> nested = new ArrayList<>();

  ClosureLayout(ClosureType type, int kind) {
    this.type = type;
    this.kind = kind;
    offsets = new int[type.parameterCount() + 1];
    for (int i = 0; i < type.parameterCount(); i++) {
      DataType parameter = type.parameterType(i);
      for (int component = 0; component < parameter.components(); component++) {
        if (parameter.holdsClosures()) {
          nested.add(defaults.size());
        }
        defaults.add(constant(parameter, type.defaultValue(i).orElse(null), component));
      }
      offsets[i + 1] = defaults.size();
    }
  }

  private static Constant constant(DataType type, @Nullable Value value, int component) {
    if (type.holdsFloats()) {
      return Constant.of(value == null ? 0 : value.getFloat(component));
    }
    return type.holdsStrings()
        ? Constant.of(value == null ? "" : value.getString(component))
        : Constant.of(value == null ? 0 : value.getInt(component));
  }

  /** The cell of one component of a parameter. */
  public int cell(int parameter, int component) {
    return offsets[parameter]
        + Objects.checkIndex(component, offsets[parameter + 1] - offsets[parameter]);
  }

  /** The parameter that a cell belongs to. */
  public int parameterOf(int cell) {
    int parameter = 0;
    while (offsets[parameter + 1] <= cell) {
      parameter++;
    }
    return parameter;
  }
}
