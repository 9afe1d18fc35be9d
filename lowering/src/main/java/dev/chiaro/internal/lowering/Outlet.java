package dev.chiaro.internal.lowering;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Root;
import java.util.List;

/**
 * What later layers know of a parameter that feeds them.
 *
 * @param root holds the cells once the layer has run; those that {@code known} gives may be missing
 * @param known a source for each cell, or none if all are stored
 */
record Outlet(OslType type, Root root, List<Outlet.Source> known) {
  /** Where a cell's value is found. */
  sealed interface Source {}

  record Fixed(Constant value) implements Source {}

  /** A global that no layer writes. */
  record Copy(Globals.Cell cell) implements Source {}

  record Stored() implements Source {}

  static final Source STORED = new Stored();

  Source source(int cell) {
    return known.isEmpty() ? STORED : known.get(cell);
  }
}
