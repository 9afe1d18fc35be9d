package dev.chiaro.internal.tools.probe;

import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.tools.probe.Stopwatch.Tally;
import dev.chiaro.internal.tools.probe.Variation.Subject;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Measures a group, and reports its cost by layer and line, its lane use, and what varies. */
public final class Profile {
  private static final int LEAST_PASSES = 3;

  /** How many of the costliest lines have their variables explained. */
  private static final int EXPLAINED_LINES = 3;

  /** One line of a table. */
  private record Row<K>(K key, long nanos, double laneUse) {}

  private final ShaderGroup.Builder builder;
  private final GroupSpec group;
  private final int level;
  private final Stopwatch stopwatch;
  private final Listings listings = new Listings();
  private long points;
  private int passes;

  public Profile(ShaderGroup.Builder builder) {
    this.builder = builder;
    group = Internals.get().spec(builder);
    level = Internals.get().level(builder);
    stopwatch = new Stopwatch(group);
  }

  /** The group to shade with, on one thread. */
  public ShaderGroup compile() {
    return stopwatch.compile(builder, level);
  }

  /** Repeats a pass over the points for about this long. */
  public void measure(Runnable pass, Duration duration) {
    long start = System.nanoTime();
    while (passes < LEAST_PASSES || System.nanoTime() - start < duration.toNanos()) {
      pass.run();
      points = stopwatch.endPass();
      passes++;
    }
  }

  /** Prints the tables, each of at most {@code top} rows. */
  public void report(int top, PrintStream out) {
    List<Tally> tallies = stopwatch.tallies();
    long total = Math.max(1, tallies.stream().mapToLong(Tally::nanos).sum());
    out.printf(
        Locale.ROOT,
        "%d points, best of %d passes: %.1f ns a point on the plain loops%n",
        points,
        passes,
        total / (double) points);

    // Only its entry says how many lanes run a layer.
    List<Row<Integer>> layers = rows(tallies, spot -> spot.layer(), spot -> spot.place() == null);
    table("layer", layers, total, top, layer -> Instrument.title(group.layer(layer)), out);

    List<Row<SourceLine>> lines =
        rows(
            tallies.stream().filter(tally -> tally.spot.place() != null).toList(),
            spot -> Objects.requireNonNull(spot.place()),
            _ -> true);
    int width =
        lines.stream().limit(top).mapToInt(row -> row.key().toString().length()).max().orElse(1);
    table(
        "line",
        lines,
        total,
        top,
        place -> String.format("%-" + width + "s  %s", place, listings.text(place)),
        out);

    Variation variation = new Variation(group, level);
    Set<SourceLine> ran = lines.stream().map(Row::key).collect(Collectors.toSet());
    Set<SourceLine> costliest =
        lines.stream().limit(EXPLAINED_LINES).map(Row::key).collect(Collectors.toSet());
    explain(
        "Tests that can part the lanes:",
        variation,
        it -> it.isTest() && ran.contains(it.place()),
        top,
        out);
    explain(
        "Why the costliest lines vary:",
        variation,
        it -> !it.isTest() && costliest.contains(it.place()),
        top,
        out);
  }

  /**
   * Prints why each assignment to a variable of one of these names varies, or that it does not.
   *
   * @throws DiagnosticException if no code that may run assigns one of them
   */
  public void why(List<String> variables, PrintStream out) {
    Variation variation = new Variation(group, level);
    for (String variable : variables) {
      List<Subject> found =
          variation.subjects().stream().filter(it -> it.name().equals(variable)).toList();
      if (found.isEmpty()) {
        throw new DiagnosticException(
            "no code that can run assigns a variable called '" + variable + "'");
      }
      found.forEach(subject -> out.println(variation.explain(subject)));
    }
  }

  /** Adds up the spots of each key, costliest first. Lane use is the least of those that count. */
  private static <K> List<Row<K>> rows(
      List<Tally> tallies,
      java.util.function.Function<Stopwatch.Spot, K> key,
      Predicate<Stopwatch.Spot> countsLanes) {
    Map<K, Row<K>> rows = new LinkedHashMap<>();
    for (Tally tally : tallies) {
      K name = key.apply(tally.spot);
      rows.merge(
          name,
          new Row<>(name, tally.nanos(), countsLanes.test(tally.spot) ? tally.laneUse() : 1),
          (a, b) -> new Row<>(name, a.nanos() + b.nanos(), Math.min(a.laneUse(), b.laneUse())));
    }
    return rows.values().stream().sorted(Comparator.comparingLong(row -> -row.nanos())).toList();
  }

  private <K> void table(
      String heading,
      List<Row<K>> rows,
      long total,
      int top,
      java.util.function.Function<K, String> label,
      PrintStream out) {
    out.printf("%n  cost  ns/point  lanes  %s%n", heading);
    for (Row<K> row : rows.subList(0, Math.min(top, rows.size()))) {
      out.printf(
          Locale.ROOT,
          "%5.1f%%  %8.1f  %4.0f%%  %s%n",
          100.0 * row.nanos() / total,
          row.nanos() / (double) points,
          100 * row.laneUse(),
          label.apply(row.key()).stripTrailing());
    }
    if (rows.size() > top) {
      long rest = rows.stream().skip(top).mapToLong(Row::nanos).sum();
      out.printf(
          Locale.ROOT,
          "%5.1f%%  %8.1f         %d more%n",
          100.0 * rest / total,
          rest / (double) points,
          rows.size() - top);
    }
  }

  private static void explain(
      String heading, Variation variation, Predicate<Subject> isWanted, int top, PrintStream out) {
    List<Subject> subjects =
        variation.subjects().stream().filter(isWanted.and(variation::varies)).toList();
    if (!subjects.isEmpty()) {
      out.printf("%n%s%n", heading);
      subjects.stream()
          .limit(top)
          .forEach(subject -> out.println("  " + variation.explain(subject)));
      if (subjects.size() > top) {
        out.println("  and " + (subjects.size() - top) + " more");
      }
    }
  }
}
