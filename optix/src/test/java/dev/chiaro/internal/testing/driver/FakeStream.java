package dev.chiaro.internal.testing.driver;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Commands that run in order, on other threads. None starts until the host waits for something, so
 * a host that counts on one too early goes wrong.
 */
final class FakeStream {
  /** A place in a stream, and the launches of OptiX that are sure to be over by then. */
  record Mark(CompletableFuture<Void> reached, Set<Integer> launches) {
    static final Mark START = new Mark(CompletableFuture.completedFuture(null), Set.of());
  }

  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

  private CompletableFuture<Void> gate = new CompletableFuture<>();
  private Mark end = Mark.START;

  Mark end() {
    return end;
  }

  void add(Runnable command) {
    end =
        new Mark(
            CompletableFuture.allOf(end.reached, gate).thenRunAsync(command, THREADS),
            end.launches);
  }

  void waitFor(Mark other) {
    Set<Integer> launches = new HashSet<>(end.launches);
    launches.addAll(other.launches);
    end = new Mark(CompletableFuture.allOf(end.reached, other.reached), launches);
  }

  void flush() {
    gate.complete(null);
    gate = new CompletableFuture<>();
  }

  boolean isIdle() {
    return end.reached.isDone();
  }
}
