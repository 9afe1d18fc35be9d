package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.ir.exec.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fills the input columns that a group reads. A batch costs a copy or a fill for each stretch of a
 * row.
 */
final class GridGlobals {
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
  private final List<Feed> byX = new ArrayList<>();
  private final List<Feed> byY = new ArrayList<>();

  /** Sets the constant columns, once. */
  GridGlobals(Grid grid, Columns columns) {
    this.grid = grid;
    GridTables.of(grid, columns::has)
        .forEach(
            (root, table) -> {
              float[] column = columns.floats(root, 0);
              if (table.along() == GridTables.Along.NEITHER) {
                Arrays.fill(column, table.values()[0]);
              } else {
                (table.along() == GridTables.Along.X ? byX : byY)
                    .add(new Feed(column, table.values()));
              }
            });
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
}
