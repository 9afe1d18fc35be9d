package dev.chiaro.internal.ir.exec;

/** A service of int arguments that can also serve a range of lanes whose arguments differ. */
public interface ColumnService extends Service {
  /**
   * Makes the call for each lane from {@code from} to {@code to} that is not zero in {@code
   * active}. Each argument is a column, and result {@code r} is {@code floats[r]} or {@code
   * ints[r]}, whose other lanes in the range are left undefined. A result may share an argument's
   * column.
   */
  void call(int[] active, int from, int to, int[][] arguments, float[][] floats, int[][] ints);
}
