package dev.chiaro;

import dev.chiaro.internal.ir.exec.CancelFlag;

/** Lets any thread stop the contexts that were made with it, even in a loop that never ends. */
public final class Cancellation {
  final CancelFlag flag = new CancelFlag();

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
