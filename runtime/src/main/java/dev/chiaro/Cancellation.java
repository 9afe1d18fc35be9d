package dev.chiaro;

/** Lets any thread stop the contexts that were made with it, even in a loop that never ends. */
public final class Cancellation {
  final dev.chiaro.internal.ir.exec.Cancellation flag =
      new dev.chiaro.internal.ir.exec.Cancellation();

  public Cancellation() {}

  /**
   * Makes those contexts throw {@link java.util.concurrent.CancellationException} from the call in
   * progress and from every later one.
   */
  public void cancel() {
    flag.cancel();
  }

  public boolean isCancelled() {
    return flag.isCancelled();
  }
}
