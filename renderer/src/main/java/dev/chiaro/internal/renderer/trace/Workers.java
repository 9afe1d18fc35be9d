package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.shading.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;

/** Runs the same work on each of a stage's threads. */
final class Workers {
  private Workers() {}

  /**
   * Returns once all have ended. The first to fail cancels the others, and its failure is thrown.
   */
  static void run(Stage stage, int mostThreads, Runnable work) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable guarded =
        () -> {
          try {
            work.run();
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            stage.cancellation().cancel();
          }
        };
    List<Thread> helpers = new ArrayList<>();
    for (int i = Math.min(stage.settings().threads(), mostThreads); i > 1; i--) {
      helpers.add(Thread.ofPlatform().name("render").daemon().start(guarded));
    }
    guarded.run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new CancellationException("interrupted"));
      stage.cancellation().cancel();
    }
    Throwable cause = failure.get();
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause != null) {
      throw (RuntimeException) cause;
    }
  }
}
