package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.ir.exec.Columns;
import java.nio.FloatBuffer;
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
    final FloatBuffer column;
    final float[] table;

    Feed(FloatBuffer column, float[] table) {
      this.column = column;
      this.table = table;
    }
  }

  private final Grid grid;
  private final List<Feed> byX = new ArrayList<>();
  private final List<Feed> byY = new ArrayList<>();

  private float[] same = {};

  /** Sets the constant columns, once. */
  GridGlobals(Grid grid, Columns columns) {
    this.grid = grid;
    GridTables.of(grid, columns::has)
        .forEach(
            (root, table) -> {
              FloatBuffer column = columns.floats(root, 0);
              if (table.along() == GridTables.Along.NEITHER) {
                fill(column, 0, column.capacity(), table.values()[0]);
              } else {
                (table.along() == GridTables.Along.X ? byX : byY)
                    .add(new Feed(column, table.values()));
              }
            });
  }

  private void fill(FloatBuffer column, int from, int count, float value) {
    if (same.length < count) {
      same = new float[column.capacity()];
    }
    Arrays.fill(same, 0, count, value);
    column.put(from, same, 0, count);
  }

  /** Sets the columns for the points from {@code first} on. */
  void fill(int first, int count) {
    int x = first % grid.width();
    int y = first / grid.width();
    int done = 0;
    while (done < count) {
      int stretch = Math.min(count - done, grid.width() - x);
      for (int i = 0; i < byX.size(); i++) {
        byX.get(i).column.put(done, byX.get(i).table, x, stretch);
      }
      for (int i = 0; i < byY.size(); i++) {
        fill(byY.get(i).column, done, stretch, byY.get(i).table[y]);
      }
      done += stretch;
      x = 0;
      y++;
    }
  }
}
