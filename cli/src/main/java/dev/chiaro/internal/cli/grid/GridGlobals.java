package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.frontend.lower.group.Global;
import dev.chiaro.internal.ir.exec.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fills the input columns that a group reads. Each global of a grid is constant, or depends on x
 * alone or y alone, so a batch costs a copy or a fill for each stretch of a row.
 */
final class GridGlobals {
  @FunctionalInterface
  private interface Formula {
    float of(float coordinate);
  }

  /** A column, and its value for each x or for each y. */
  private static final class Feed {
    final float[] column;
    final float[] table;

    Feed(float[] column, float[] table) {
      this.column = column;
      this.table = table;
    }
  }

  private final Grid grid;
  private final Columns columns;
  private final List<Feed> byX = new ArrayList<>();
  private final List<Feed> byY = new ArrayList<>();

  /** Sets the constant columns, once. The globals that are not named here stay zero. */
  GridGlobals(Grid grid, Columns columns) {
    this.grid = grid;
    this.columns = columns;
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
    feed(Global.P.input(0), true, u -> u);
    feed(Global.P.input(1), false, v -> v);
    if (grid.varyP()) {
      feed(Global.P.inputDx(0), true, u -> 1 - u);
      feed(Global.P.inputDx(1), false, v -> 1 - v);
      feed(Global.P.inputDx(2), true, u -> u / 2);
      feed(Global.P.inputDy(0), false, v -> 1 - v);
      feed(Global.P.inputDy(1), true, u -> 1 - u);
      feed(Global.P.inputDy(2), false, v -> v / 2);
    } else {
      constant(Global.P.inputDx(0), grid.u().edgeStep());
      constant(Global.P.inputDy(1), grid.v().edgeStep());
    }
  }

  /** Sets the columns for the points from {@code first} on. */
  void fill(int first, int count) {
    int x = first % grid.width();
    int y = first / grid.width();
    int done = 0;
    while (done < count) {
      int stretch = Math.min(count - done, grid.width() - x);
      for (int i = 0; i < byX.size(); i++) {
        System.arraycopy(byX.get(i).table, x, byX.get(i).column, done, stretch);
      }
      for (int i = 0; i < byY.size(); i++) {
        Arrays.fill(byY.get(i).column, done, done + stretch, byY.get(i).table[y]);
      }
      done += stretch;
      x = 0;
      y++;
    }
  }

  private void coordinate(Global global, boolean horizontal) {
    Grid.Axis axis = horizontal ? grid.u() : grid.v();
    feed(global.input(0), horizontal, value -> value);
    if (axis.vary()) {
      feed(global.inputDx(0), horizontal, value -> axis.dx(value, horizontal));
      feed(global.inputDy(0), horizontal, value -> axis.dy(value, horizontal));
    } else {
      constant(horizontal ? global.inputDx(0) : global.inputDy(0), axis.step());
    }
  }

  private void constant(String root, float value) {
    if (columns.has(root)) {
      Arrays.fill(columns.floats(root, 0), value);
    }
  }

  private void feed(String root, boolean horizontal, Formula formula) {
    if (columns.has(root)) {
      Grid.Axis axis = horizontal ? grid.u() : grid.v();
      float[] table = new float[axis.count()];
      for (int i = 0; i < table.length; i++) {
        table[i] = formula.of(axis.at(i));
      }
      (horizontal ? byX : byY).add(new Feed(columns.floats(root, 0), table));
    }
  }
}
