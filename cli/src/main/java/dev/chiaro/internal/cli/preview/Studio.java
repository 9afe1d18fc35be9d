package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.Cancellation;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the last group that compiled, and draws it for one request at a time. */
public final class Studio {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  /** A drawing in progress. */
  private record Job(String page, Cancellation cancellation) {}

  /** A look that was saved, and the command line that draws it. */
  record Saved(String file, String command) {}

  /** The subject's file, by which its port and its kept values go. */
  final Path identity;

  private final Subject subject;
  private final Grid grid;
  private final float timeout;
  private final ShaderFiles files;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final Set<Job> jobs = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Easel easel;
  private Map<String, Object> state = Map.of();

  /** Starts from the clock, so that a page left open also notices a new server. */
  private long version = System.currentTimeMillis();

  /**
   * Compiles the files for the first time. A drawing that outlasts the timeout, in seconds, fails.
   */
  public Studio(Subject subject, Grid grid, float timeout) {
    this.subject = subject;
    this.grid = grid;
    this.timeout = timeout;
    try {
      identity = subject.file().toRealPath();
    } catch (IOException e) {
      throw new DiagnosticException("cannot read \"" + subject.file() + "\": " + e.getMessage());
    }
    files = new ShaderFiles(subject.searchPath());
    reload();
  }

  /** Compiles again after each save of a source or an image, until this thread is interrupted. */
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
    files.restart();
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(messages, true, UTF_8);
    Map<String, Object> next = new HashMap<>();
    try {
      easel = new Easel(subject.loader().apply(stream, files), grid, files);
      jobs.forEach(job -> job.cancellation().cancel());
    } catch (RuntimeException | StackOverflowError e) {
      stream.print(Main.describe(e));
      next.put("failed", true);
    }
    next.put("file", identity.toString());
    next.put("title", String.valueOf(subject.file().getFileName()));
    next.put("size", List.of(grid.width(), grid.height()));
    next.put("messages", messages.toString(UTF_8));
    Easel good = easel;
    if (good != null) {
      next.putAll(good.material.describe());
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

  List<String> images() {
    return files.listImages();
  }

  /**
   * Draws a picture, and returns it {@linkplain PagePicture#encode encoded}.
   *
   * @throws CancellationException if its page has asked for another, or the files have changed
   */
  byte[] draw(FrameRequest request) {
    return inTurn(request.page(), (current, stop) -> current.draw(request, stop)).encode();
  }

  /** The contents of the file that the command line would write for the look. */
  byte[] download(FrameRequest request, ImageFormat format) throws IOException {
    Image image =
        inTurn(request.page() + " download", (current, stop) -> current.drawExactly(request, stop));
    format.requireRoom(image, SampleType.FLOAT, Path.of("the picture"));
    Path file = Files.createTempFile("chiaro-", ".picture");
    try {
      format.write(image, SampleType.FLOAT, current().encoding(request, format), file);
      return Files.readAllBytes(file);
    } finally {
      Files.delete(file);
    }
  }

  synchronized Saved save(FrameRequest request) {
    Look look = current().look(subject, request);
    Path file = look.save();
    return new Saved(file.toString(), look.command(file, request, grid));
  }

  String flags(FrameRequest request) {
    return current().look(subject, request).flags();
  }

  private Easel current() {
    Easel current = easel;
    if (current == null) {
      throw new DiagnosticException("nothing has compiled yet");
    }
    return current;
  }

  /** Waits for the other pages' drawings, and ends the earlier ones of this page. */
  private <T> T inTurn(String page, BiFunction<Easel, Cancellation, T> drawing) {
    Cancellation cancellation = new Cancellation();
    Job job = new Job(page, cancellation);
    jobs.stream()
        .filter(other -> other.page().equals(page))
        .forEach(other -> other.cancellation().cancel());
    jobs.add(job);
    turn.lock();
    try {
      if (cancellation.isCancelled()) {
        throw new CancellationException();
      }
      return Deadline.call(
          timeout, cancellation, stop -> DeepStack.call(() -> drawing.apply(current(), stop)));
    } finally {
      turn.unlock();
      jobs.remove(job);
    }
  }
}
