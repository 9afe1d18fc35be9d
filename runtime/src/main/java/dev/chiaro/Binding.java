package dev.chiaro;

import dev.chiaro.internal.runtime.backend.DeviceExecutor.Cell;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One of the host's arrays, and the cells that its components go with.
 *
 * @param name what messages call it, and what a later binding replaces it by
 * @param room how many points it has
 * @param cells for each component; of an output, the first of those that the code has
 */
record Binding(
    String name, DataType type, PointArray array, int room, IntFunction<List<Cell>> cells) {

  Binding(String name, DataType type, PointArray array, IntFunction<List<Cell>> cells) {
    this(name, type, array, array.room(type, name), cells);
  }

  /** The components are the cells of one root. */
  static Binding ofRoot(String name, DataType type, PointArray array, String root) {
    return new Binding(name, type, array, component -> List.of(new Cell(root, component)));
  }

  /** Each component is a root of its own. */
  static Binding ofScalars(String name, DataType type, PointArray array, IntFunction<String> root) {
    return new Binding(name, type, array, component -> List.of(new Cell(root.apply(component), 0)));
  }

  /** Each is a root of its own if the code writes it, and otherwise the input passes through. */
  static Binding ofGlobal(
      String name,
      DataType type,
      PointArray array,
      IntFunction<String> output,
      IntFunction<String> input) {
    return new Binding(
        name,
        type,
        array,
        component ->
            List.of(new Cell(output.apply(component), 0), new Cell(input.apply(component), 0)));
  }
}
