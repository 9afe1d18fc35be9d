package dev.chiaro.internal.cli.grid;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The globals of a grid's band. Each is constant, or depends on x alone or y alone. */
public final class GridGlobals {
  private static final PointArray ZERO = constant(0);
  private static final PointArray ONE = constant(1);

  @FunctionalInterface
  private interface Formula {
    float of(float coordinate);
  }

  private final Grid grid;
  private final Map<Global, PointArray> values = new EnumMap<>(Global.class);
  private final Map<Global, List<PointArray>> derivatives = new EnumMap<>(Global.class);

  public GridGlobals(Grid grid) {
    this.grid = grid;
    PointArray u = table(true, value -> value);
    PointArray v = table(false, value -> value);
    values.put(Global.U, u);
    values.put(Global.V, v);
    values.put(Global.P, PointArray.join(u, v, ONE));
    values.put(Global.N, PointArray.join(ZERO, ZERO, ONE));
    values.put(Global.NG, PointArray.join(ZERO, ZERO, ONE));
    values.put(Global.DPDU, PointArray.join(ONE, ZERO, ZERO));
    values.put(Global.DPDV, PointArray.join(ZERO, ONE, ZERO));
    values.put(Global.SURFACE_AREA, ONE);
    if (grid.patch() == Grid.Patch.SQUARE) {
      values.put(Global.I, PointArray.join(ZERO, ZERO, constant(-1)));
    }
    derivatives.put(Global.U, ofCoordinate(grid.u(), true));
    derivatives.put(Global.V, ofCoordinate(grid.v(), false));
    derivatives.put(Global.P, ofPosition());
  }

  /** Point 0 is the first of the band. */
  public ShadingContext bind(ShadingContext context) {
    values.forEach(context::input);
    derivatives.forEach(
        (global, both) -> context.derivatives(global, both.getFirst(), both.getLast()));
    return context;
  }

  private List<PointArray> ofCoordinate(Grid.Axis axis, boolean horizontal) {
    if (axis.vary()) {
      return List.of(
          table(horizontal, value -> axis.dx(value, horizontal)),
          table(horizontal, value -> axis.dy(value, horizontal)));
    }
    return List.of(constant(axis.dx(0, horizontal)), constant(axis.dy(0, horizontal)));
  }

  private List<PointArray> ofPosition() {
    if (grid.patch() == Grid.Patch.VARYING_TEST) {
      PointArray backU = table(true, u -> 1 - u);
      PointArray backV = table(false, v -> 1 - v);
      return List.of(
          PointArray.join(backU, backV, table(true, u -> u / 2)),
          PointArray.join(backV, backU, table(false, v -> v / 2)));
    }
    boolean spansPixel = grid.patch() == Grid.Patch.SQUARE;
    return List.of(
        PointArray.join(constant(spansPixel ? grid.u().step() : grid.u().edgeStep()), ZERO, ZERO),
        PointArray.join(ZERO, constant(spansPixel ? grid.v().step() : grid.v().edgeStep()), ZERO));
  }

  private static PointArray constant(float value) {
    return PointArray.interleaved(new float[] {value}, 0, 0);
  }

  private PointArray table(boolean horizontal, Formula formula) {
    float[] table = new float[horizontal ? grid.width() : grid.rows()];
    for (int i = 0; i < table.length; i++) {
      table[i] = formula.of(horizontal ? grid.u().at(i) : grid.v().at(grid.firstRow() + i));
    }
    return PointArray.of(table).repeating(horizontal ? 1 : grid.width(), table.length);
  }
}
