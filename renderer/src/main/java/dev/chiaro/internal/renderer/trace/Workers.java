package dev.chiaro.internal.renderer.trace;

import dev.chiaro.Cancellation;
import dev.chiaro.internal.renderer.shading.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Runs jobs side by side, each on a thread of its own. */
public final class Workers {
  private Workers() {}

  /** Runs the same work on each of a stage's threads. */
  static void run(Stage stage, int mostThreads, Runnable work) {
    run(
        Collections.nCopies(Math.clamp(mostThreads, 1, stage.settings().threads()), work),
        job -> Thread.ofPlatform().name("render").daemon().unstarted(job),
        stage.cancellation());
  }

  /**
   * Runs the first job on this thread, and returns once all have ended. The first to fail cancels
   * the others, and its failure is thrown.
   */
  public static void run(
      List<? extends Runnable> jobs, ThreadFactory threads, Cancellation cancellation) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Consumer<Runnable> guarded =
        job -> {
          try {
            job.run();
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            cancellation.cancel();
          }
        };
    List<Thread> helpers = new ArrayList<>();
    for (Runnable job : jobs.subList(1, jobs.size())) {
      helpers.add(threads.newThread(() -> guarded.accept(job)));
      helpers.getLast().start();
    }
    guarded.accept(jobs.getFirst());
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new CancellationException("interrupted"));
      cancellation.cancel();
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
