package dev.chiaro.internal.ir.exec;

/** One thread's means to shade: fill the input columns, run, read the output columns. */
public interface Executor {
  Columns columns();

  /**
   * Shades points 0 to {@code count - 1}. Input columns keep their contents.
   *
   * @throws java.util.concurrent.CancellationException if cancelled in a loop
   */
  void run(int count);
}
