package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.DeepStack;
import dev.chiaro.internal.runtime.service.Journal.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Shades a grid, with threads taking batches from a shared counter. */
public final class GridShader {
  private static final int MAX_THREADS = 1024;

  private final int start;
  private final int points;
  private final int capacity;
  private final List<Picture> pictures;
  private final Consumer<Entry> journal;
  private final Cancellation cancellation;
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicInteger nextPoint = new AtomicInteger();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  /** What batches printed while earlier ones were still running, by their first point. */
  private final NavigableMap<Integer, List<Entry>> waiting = new TreeMap<>();

  private int end;

  /**
   * Prepares to shade.
   *
   * @param threads 0 or less for one on each core
   * @param journal is given what shaders print, in the order of the points, by one thread at a time
   */
  public GridShader(
      CompiledGroup group,
      Surroundings scene,
      List<Picture> pictures,
      int threads,
      Consumer<Entry> journal,
      Cancellation cancellation) {
    this.pictures = pictures;
    this.journal = journal;
    this.cancellation = cancellation;
    start = scene.grid().firstPoint();
    points = scene.grid().points();
    capacity = group.capacity();
    int wanted =
        threads > 0 ? Math.min(threads, MAX_THREADS) : Runtime.getRuntime().availableProcessors();
    for (int i = Math.min(wanted, Math.ceilDiv(points, capacity)); i > 0; i--) {
      workers.add(new Worker(group, scene));
    }
  }

  /** How much of the current pass has been handed out, from 0 to 1. */
  public double progress() {
    return Math.min(1, Math.max(0, nextPoint.get() - start) / (double) points);
  }

  /**
   * Shades every point once.
   *
   * @throws CancellationException if cancelled; what was printed until then has been replayed
   */
  public void shade() {
    shade(start, start + points);
  }

  /** The same for the points from {@code first} up to {@code last}, which is left out. */
  public void shade(int first, int last) {
    end = last;
    nextPoint.set(first);
    workers.forEach(worker -> worker.first = 0);
    List<Thread> helpers = new ArrayList<>();
    for (Worker worker : workers.subList(1, workers.size())) {
      helpers.add(
          Thread.ofPlatform().name("shade").daemon().stackSize(DeepStack.BYTES).start(worker));
    }
    workers.getFirst().run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new CancellationException("interrupted"));
    }
    replayBefore(Integer.MAX_VALUE);
    Throwable cause = failure.get();
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause != null) {
      throw (RuntimeException) cause;
    }
  }

  private void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
    cancellation.cancel();
  }

  private synchronized void submit(int first, List<Entry> entries) {
    waiting.put(first, entries);
    int earliest = Integer.MAX_VALUE;
    for (Worker worker : workers) {
      earliest = Math.min(earliest, worker.first);
    }
    replayBefore(earliest);
  }

  private synchronized void replayBefore(int point) {
    while (!waiting.isEmpty() && waiting.firstKey() < point) {
      waiting.pollFirstEntry().getValue().forEach(journal);
    }
  }

  private final class Worker implements Runnable {
    private final BatchContext context;
    private final GridGlobals globals;

    /** This worker will print nothing more for points before this one. */
    private volatile int first;

    Worker(CompiledGroup group, Surroundings scene) {
      context = group.newContext(scene.newRenderer(), scene::closure, cancellation);
      globals = new GridGlobals(scene.grid(), context.columns());
    }

    @Override
    public void run() {
      try {
        while ((first = nextPoint.getAndAdd(capacity)) < end) {
          shadeBatch(Math.min(capacity, end - first));
        }
      } catch (RuntimeException | Error e) {
        fail(e);
      }
    }

    private void shadeBatch(int count) {
      globals.fill(first, count);
      try {
        context.shade(first, count, false);
      } finally {
        List<Entry> entries = context.journal().drain();
        if (!entries.isEmpty()) {
          submit(first, entries);
        }
      }
      for (int i = 0; i < pictures.size(); i++) {
        pictures.get(i).collect(context.columns(), first, count);
      }
    }
  }
}
