package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.frontend.lower.group.Global;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The globals of a grid. Each is constant, or depends on x alone or y alone. */
public final class GridTables {
  public enum Along {
    X,
    Y,
    NEITHER
  }

  /** A root's value for each x, or for each y, or its one value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Table(Along along, float[] values) {}

  @FunctionalInterface
  private interface Formula {
    float of(float coordinate);
  }

  private final Grid grid;
  private final Predicate<String> wanted;
  private final Map<String, Table> tables = new HashMap<>();

  private GridTables(Grid grid, Predicate<String> wanted) {
    this.grid = grid;
    this.wanted = wanted;
  }

  /** The table of each wanted root, but for those that are zero everywhere. */
  public static Map<String, Table> of(Grid grid, Predicate<String> wanted) {
    return new GridTables(grid, wanted).build();
  }

  private Map<String, Table> build() {
    for (String one :
        List.of(
            Global.P.input(2),
            Global.N.input(2),
            Global.NG.input(2),
            Global.DPDU.input(0),
            Global.DPDV.input(1),
            Global.SURFACE_AREA.input(0))) {
      constant(one, 1);
    }
    coordinate(Global.U, true);
    coordinate(Global.V, false);
    varying(Global.P.input(0), true, u -> u);
    varying(Global.P.input(1), false, v -> v);
    if (grid.patch() == Grid.Patch.SQUARE) {
      constant(Global.I.input(2), -1);
      constant(Global.P.inputDx(0), grid.u().step());
      constant(Global.P.inputDy(1), grid.v().step());
    } else if (grid.patch() == Grid.Patch.VARYING_TEST) {
      varying(Global.P.inputDx(0), true, u -> 1 - u);
      varying(Global.P.inputDx(1), false, v -> 1 - v);
      varying(Global.P.inputDx(2), true, u -> u / 2);
      varying(Global.P.inputDy(0), false, v -> 1 - v);
      varying(Global.P.inputDy(1), true, u -> 1 - u);
      varying(Global.P.inputDy(2), false, v -> v / 2);
    } else {
      constant(Global.P.inputDx(0), grid.u().edgeStep());
      constant(Global.P.inputDy(1), grid.v().edgeStep());
    }
    return tables;
  }

  private void coordinate(Global global, boolean horizontal) {
    Grid.Axis axis = horizontal ? grid.u() : grid.v();
    varying(global.input(0), horizontal, value -> value);
    if (axis.vary()) {
      varying(global.inputDx(0), horizontal, value -> axis.dx(value, horizontal));
      varying(global.inputDy(0), horizontal, value -> axis.dy(value, horizontal));
    } else {
      constant(horizontal ? global.inputDx(0) : global.inputDy(0), axis.step());
    }
  }

  private void constant(String root, float value) {
    if (wanted.test(root)) {
      tables.put(root, new Table(Along.NEITHER, new float[] {value}));
    }
  }

  private void varying(String root, boolean horizontal, Formula formula) {
    if (wanted.test(root)) {
      Grid.Axis axis = horizontal ? grid.u() : grid.v();
      float[] values = new float[axis.count()];
      for (int i = 0; i < values.length; i++) {
        values[i] = formula.of(axis.at(i));
      }
      tables.put(root, new Table(horizontal ? Along.X : Along.Y, values));
    }
  }
}
