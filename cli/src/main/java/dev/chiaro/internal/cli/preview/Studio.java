package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.Cancellation;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the last group that compiled, and draws it for one request at a time. */
public final class Studio {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  /** Compiles the user's files. */
  @FunctionalInterface
  public interface Loader {
    /** {@code files} is told of each file before it is read or sought. */
    Loaded load(PrintStream warnings, Consumer<File> files);
  }

  /** A group, with a system for the flat view and one for the path tracer. */
  public record Loaded(ShaderGroup.Builder group, ShadingSystem flat, ShadingSystem lit) {}

  private record Views(ShadingSystem system, Material material, FlatView flat, BallView ball) {}

  /** A drawing in progress. */
  private record Job(String page, Cancellation cancellation) {}

  private final String title;
  private final Loader loader;
  private final Grid grid;

  private final float timeout;
  private final ReentrantLock easel = new ReentrantLock(true);
  private final Set<Job> jobs = ConcurrentHashMap.newKeySet();
  private WatchedFiles files = new WatchedFiles();
  private volatile @Nullable Views views;
  private Map<String, Object> state = Map.of();

  /** Starts from the clock, so that a page left open also notices a new server. */
  private long version = System.currentTimeMillis();

  /**
   * Compiles the files for the first time. A drawing that outlasts the timeout, in seconds, fails.
   */
  public Studio(String title, Loader loader, Grid grid, float timeout) {

    this.title = title;
    this.loader = loader;
    this.grid = grid;

    this.timeout = timeout;
    reload();
  }

  /** Compiles again after each save, until this thread is interrupted. */
  public void watch() throws InterruptedException {
    Map<File, String> before = Map.of();
    while (true) {
      Thread.sleep(POLL);
      Map<File, String> changes = files.changes();
      // A file that is still being written looks different at each poll.
      if (!changes.isEmpty() && changes.equals(before)) {
        reload();
      }
      before = changes;
    }
  }

  private void reload() {
    files = new WatchedFiles();
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(messages, true, UTF_8);
    boolean failed = false;
    try {
      Loaded loaded = loader.load(stream, files::add);
      Material material = new Material(loaded.group());
      views =
          new Views(
              loaded.flat(),
              material,
              new FlatView(material, grid, loaded.flat()),
              new BallView(material, grid, loaded.lit()));
      jobs.forEach(job -> job.cancellation().cancel());
    } catch (RuntimeException | StackOverflowError e) {
      stream.print(Main.describe(e));
      failed = true;
    }
    Views good = views;
    Map<String, Object> next =
        new HashMap<>(
            Map.of("title", title, "failed", failed, "messages", messages.toString(UTF_8)));
    if (good != null) {
      next.put("controls", good.material().describeControls());
      next.put("outputs", good.material().outputNames());
    }
    synchronized (this) {
      next.put("version", Long.toString(++version));
      state = next;
      notifyAll();
    }
  }

  /** What the page shows beside the picture, once that is no longer the version it has seen. */
  synchronized Map<String, Object> state(String seen) throws InterruptedException {
    long end = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (seen.equals(state.get("version")) && System.nanoTime() < end) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    return state;
  }

  /**
   * Draws a picture, and returns it {@linkplain PagePicture#encode encoded}.
   *
   * @throws CancellationException if its page has asked for another, or the files have changed
   */
  byte[] draw(FrameRequest request) {
    Cancellation cancellation = new Cancellation();
    Job job = new Job(request.page(), cancellation);
    jobs.stream()
        .filter(other -> other.page().equals(job.page()))
        .forEach(other -> other.cancellation().cancel());
    jobs.add(job);
    easel.lock();
    try {
      Views current = views;
      if (current == null) {
        throw new DiagnosticException("nothing has compiled yet");
      }
      if (cancellation.isCancelled()) {
        throw new CancellationException();
      }
      ShownReports messages = new ShownReports(current.system());
      Supplier<PagePicture> drawing =
          () ->
              request.output().isEmpty()
                  ? current.ball().draw(request, messages, cancellation)
                  : current.flat().draw(request, messages, cancellation);
      return Deadline.call(timeout, cancellation::cancel, () -> DeepStack.call(drawing))
          .encode(messages.text());
    } finally {
      easel.unlock();
      jobs.remove(job);
    }
  }
}
