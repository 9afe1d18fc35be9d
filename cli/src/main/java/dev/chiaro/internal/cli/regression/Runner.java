package dev.chiaro.internal.cli.regression;

import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.regression.Outcome.Verdict;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Checks one case on one back end against each result that is stored for it. */
public final class Runner {
  static final int MOST_DETAILS = 5;

  private static final String VALUES = "txt";
  private static final List<String> EXTENSIONS = List.of(VALUES, "png", "exr", "tif");
  private static final Grid NEW_PICTURE = Grid.ofPixels(64, 64);

  /** Compiles the case in a new system: the path tracer's if it is lit, and else the square's. */
  @FunctionalInterface
  public interface Loader {
    Loaded load(boolean isLit);
  }

  /** A group, and the system that it was loaded by. */
  public record Loaded(ShadingSystem system, ShaderGroup.Builder group) {}

  /**
   * How to test.
   *
   * @param updates whether a result is stored in place of one that differs or is missing
   * @param diffs the folder for the pictures of failures
   * @param timeout in seconds
   * @param files must hear of each file that shaders read, so that none is written over
   */
  public record Rules(
      boolean updates, Tolerance tolerance, Path diffs, float timeout, CommandFiles files) {}

  private final ShaderCase tested;
  private final String backend;
  private final Rules rules;
  private final List<String> details = new ArrayList<>();
  private Verdict verdict = Verdict.PASSED;

  private Runner(ShaderCase tested, String backend, Rules rules) {
    this.tested = tested;
    this.backend = backend;
    this.rules = rules;
  }

  /** Whatever goes wrong becomes part of the outcome. */
  public static Outcome run(ShaderCase tested, String backend, Loader loader, Rules rules) {
    long start = System.nanoTime();
    Runner runner = new Runner(tested, backend, rules);
    try {
      Deadline.run(rules.timeout, stop -> runner.check(new CaseShading(loader, stop)));
    } catch (RuntimeException | StackOverflowError e) {
      runner.note(Verdict.BROKEN, Main.describe(e).lines().toList());
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new Outcome(tested, backend, runner.verdict, List.copyOf(runner.details), time);
  }

  private void check(CaseShading shading) {
    List<String> kinds =
        EXTENSIONS.stream().filter(extension -> Files.exists(tested.stored(extension))).toList();
    if (kinds.isEmpty() && !rules.updates) {
      Path any = tested.stored("*");
      note(Verdict.FAILED, List.of("there is no \"" + any + "\"; --update stores results"));
    } else if (kinds.isEmpty()) {
      storeFirst(shading);
    }
    for (String kind : kinds) {
      if (kind.equals(VALUES)) {
        checkValues(shading.values(StoredValues.GRID));
      } else {
        checkPicture(shading, kind);
      }
    }
  }

  /** Both results are made before either is written, so that an error leaves neither. */
  private void storeFirst(CaseShading shading) {
    boolean isMaterial = shading.isMaterial();
    List<String> values = isMaterial ? List.of() : shading.values(StoredValues.GRID);
    if (isMaterial || shading.suitsPng()) {
      store(shading, shading.picture(NEW_PICTURE), SampleType.UINT8, tested.stored("png"));
    } else if (values.isEmpty()) {
      throw new DiagnosticException(
          "there is nothing to store: it has no output of numbers, sets no Ci, and prints nothing");
    }
    if (!values.isEmpty()) {
      store(values);
    }
  }

  private void checkValues(List<String> found) {
    List<String> lines = StoredValues.differences(tested.stored(VALUES), found, rules.tolerance);
    if (!lines.isEmpty() && rules.updates) {
      store(found);
    } else if (!lines.isEmpty()) {
      note(Verdict.FAILED, lines.stream().limit(MOST_DETAILS).toList());
      if (lines.size() > MOST_DETAILS) {
        details.add("and " + (lines.size() - MOST_DETAILS) + " more lines");
      }
    }
  }

  private void checkPicture(CaseShading shading, String extension) {
    Path file = tested.stored(extension);
    StoredPicture stored = StoredPicture.read(file);
    Image found = shading.picture(Grid.ofPixels(stored.image().width(), stored.image().height()));
    Encoding encoding = shading.encoding(ImageFormat.of(file));
    StoredPicture.Difference difference =
        stored.compare(found, ImageFormat.of(file), encoding, rules.tolerance).orElse(null);
    if (difference != null && rules.updates) {
      store(shading, found, stored.type(), file);
    } else if (difference != null) {
      note(Verdict.FAILED, List.of(file + ": " + difference.description()));
      String stem = tested.name() + "." + backend;
      Path copy = rules.diffs.resolve(stem + ".new." + extension);
      write(found, stored.type(), encoding, copy);
      details.add("the new picture: " + copy);
      if (difference.marked() != null) {
        Path marked = rules.diffs.resolve(stem + ".diff-" + extension + ".png");
        write(
            difference.marked(),
            SampleType.UINT8,
            Encoding.usual(LoweringOptions.DEFAULT.colors(), ImageFormat.PNG),
            marked);
        details.add("the difference: " + marked);
      }
    }
  }

  private void store(List<String> values) {
    Path file = prepared(tested.stored(VALUES));
    OutputFile.write(file, StoredValues.encode(values));
    note(Verdict.UPDATED, List.of("wrote " + file));
  }

  private void store(CaseShading shading, Image image, SampleType type, Path file) {
    write(image, type, shading.encoding(ImageFormat.of(file)), file);
    note(Verdict.UPDATED, List.of("wrote " + file));
  }

  private void write(Image image, SampleType type, Encoding encoding, Path file) {
    ImageFormat format = ImageFormat.of(file);
    format.requireRoom(image, type, file);
    format.write(image, type, encoding, prepared(file));
  }

  private Path prepared(Path file) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    } catch (IOException e) {
      throw OutputFile.unwritable(file, e);
    }
    rules.files.output(file, "a result of " + tested.file());
    return file;
  }

  private void note(Verdict news, List<String> lines) {
    verdict = Collections.max(List.of(verdict, news));
    details.addAll(lines);
  }
}
