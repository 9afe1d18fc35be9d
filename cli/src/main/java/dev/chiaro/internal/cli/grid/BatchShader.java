package dev.chiaro.internal.cli.grid;

import dev.chiaro.Cancellation;
import dev.chiaro.Report;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.renderer.trace.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shades points, with threads taking batches from a shared counter. */
public final class BatchShader {
  private static final int MAX_THREADS = 1024;

  /** Batches between these sizes are cut until each thread has several. A GPU's are larger. */
  private static final int SMALLEST_CUT = 512;

  private static final int LARGEST_CUT = 4096;
  private static final int BATCHES_A_THREAD = 8;

  /** One thread's means to shade. */
  public interface Job {
    ShadingContext context();

    /** Shades at most a batch, whose reports the context's listener gets. */
    void shade(int first, int count);
  }

  private final int capacity;

  private final Consumer<Report> journal;
  private final Cancellation cancellation;
  private final List<Worker> workers = new ArrayList<>();
  private final AtomicInteger nextPoint = new AtomicInteger();

  /** What batches printed while earlier ones were still running, by their first point. */
  private final NavigableMap<Integer, List<Report>> waiting = new TreeMap<>();

  private int end;

  /**
   * Prepares to shade.
   *
   * @param points the most of one pass
   * @param capacity the most of a batch
   * @param threads 0 or less for one on each core
   * @param journal is given what shaders print, in the order of the points, by one thread at a time
   */
  public BatchShader(
      int points,
      int capacity,
      Supplier<Job> jobs,
      int threads,
      Consumer<Report> journal,
      Cancellation cancellation) {
    this.journal = journal;
    this.cancellation = cancellation;
    int wanted =
        threads > 0 ? Math.min(threads, MAX_THREADS) : Runtime.getRuntime().availableProcessors();
    int share = Math.max(SMALLEST_CUT, Integer.highestOneBit(points / BATCHES_A_THREAD / wanted));
    this.capacity = capacity > LARGEST_CUT ? capacity : Math.min(capacity, share);
    for (int i = Math.min(wanted, Math.ceilDiv(points, this.capacity)); i > 0; i--) {
      workers.add(new Worker(jobs.get()));
    }
  }

  /** How many points of the current pass have been handed out, or a few more. */
  public int handedOut() {
    return nextPoint.get();
  }

  /**
   * Shades the points from {@code first} up to {@code last}, which is left out.
   *
   * @throws CancellationException if cancelled; what was printed until then has been replayed
   */
  public void shade(int first, int last) {
    end = last;
    nextPoint.set(first);
    workers.forEach(worker -> worker.first = 0);
    try {
      Workers.run(workers, job -> DeepStack.newThread("shade", job), cancellation);
    } finally {
      replayBefore(Integer.MAX_VALUE);
    }
  }

  private synchronized void submit(int first, List<Report> entries) {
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
    private final Job job;
    private final List<Report> reports = new ArrayList<>();

    /** This worker will print nothing more for points before this one. */
    private volatile int first;

    Worker(Job job) {
      this.job = job;
      job.context().onReport(reports::add).limitWarnings();
    }

    @Override
    public void run() {
      while ((first = nextPoint.getAndAdd(capacity)) < end) {
        shadeBatch(Math.min(capacity, end - first));
      }
    }

    private void shadeBatch(int count) {
      try {
        job.shade(first, count);
      } finally {
        if (!reports.isEmpty()) {
          submit(first, List.copyOf(reports));
          reports.clear();
        }
      }
    }
  }
}
