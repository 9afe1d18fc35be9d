package dev.chiaro.internal.passes;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.derivative.Differentiate;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.transform.ConvertIfs;
import dev.chiaro.internal.passes.transform.ForwardLoads;
import dev.chiaro.internal.passes.transform.HoistInvariants;
import dev.chiaro.internal.passes.transform.InlineFamilies;
import dev.chiaro.internal.passes.transform.InlineFunctions;
import dev.chiaro.internal.passes.transform.LowerOnce;
import dev.chiaro.internal.passes.transform.LowerStructArguments;
import dev.chiaro.internal.passes.transform.MergeLayers;
import dev.chiaro.internal.passes.transform.NumberValues;
import dev.chiaro.internal.passes.transform.PromoteMemory;
import dev.chiaro.internal.passes.transform.PropagateConstants;
import dev.chiaro.internal.passes.transform.PropagateReturns;
import dev.chiaro.internal.passes.transform.RemoveDeadArguments;
import dev.chiaro.internal.passes.transform.RemoveDeadCode;
import dev.chiaro.internal.passes.transform.RemoveDeadLayers;
import dev.chiaro.internal.passes.transform.Simplify;
import dev.chiaro.internal.passes.transform.UnrollLoops;
import dev.chiaro.internal.passes.wide.Widen;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every pass, by the name that pipelines use. */
public final class PassRegistry {
  /** A whole-number option of a pass, with its default and range. */
  record Option(String name, int byDefault, int least, int most) {}

  /** The factory takes one value for each option, in order. */
  record Entry(
      String name,
      String description,
      List<Option> options,
      java.util.function.Function<int[], Pass> factory) {}

  private static final int LARGEST_BUDGET = 100_000;

  private static final List<Entry> ENTRIES =
      List.of(
          plain("simplify", "Fold constants, identities and constant branches", new Simplify()),
          plain(
              "constprop",
              "Propagate constants through branches and round loops",
              new PropagateConstants()),
          plain("gvn", "Reuse equal values and settled conditions", new NumberValues()),
          plain(
              "dce",
              "Remove dead instructions, merges, stores and constructs",
              new RemoveDeadCode()),
          plain("mem2reg", "Promote private memory to values", new PromoteMemory()),
          plain(
              "load-forward",
              "Replace loads by the values last stored or loaded",
              new ForwardLoads()),
          plain("licm", "Move invariant work out of loops", new HoistInvariants()),
          new Entry(
              "unroll",
              "Unroll loops with a known number of turns",
              List.of(budget("budget", 256)),
              values -> new UnrollLoops(values[0])),
          new Entry(
              "if-convert",
              "Turn cheap branches into selects",
              List.of(budget("budget", 12)),
              values -> new ConvertIfs(values[0])),
          new Entry(
              "inline",
              "Inline small functions",
              List.of(budget("size", 40), budget("growth", 200)),
              values -> new InlineFunctions(values[0], values[1])),
          plain(
              "inline-families",
              "Inline rows of calls that differ only in constants",
              new InlineFamilies()),
          plain("lower-once", "Inline lazy layers, or guard them with flags", new LowerOnce()),
          plain(
              "dead-layers",
              "Remove layers, functions and stores that nothing needs",
              new RemoveDeadLayers()),
          plain("merge-layers", "Merge identical layers that have no effects", new MergeLayers()),
          plain("dead-args", "Remove unused parameters and results", new RemoveDeadArguments()),
          plain(
              "propagate-returns",
              "Give callers the constants and arguments that come back",
              new PropagateReturns()),
          plain(
              "lower-sret",
              "Pass struct returns and by-value structs as scalars",
              new LowerStructArguments()),
          plain("differentiate", "Compute the derivatives that are asked for", new Differentiate()),
          new Entry(
              "widen",
              "Shade a batch of points under masks",
              List.of(
                  new Option("lanes", 8, 1, Type.Wide.MOST_LANES),
                  new Option("registers", 0, 0, 1)),
              values -> new Widen(values[0], values[1] != 0)));

  private PassRegistry() {}

  /** A line for each pass: its name with its options' defaults, its kind, and what it does. */
  public static String describe() {
    StringBuilder text = new StringBuilder();
    for (Entry entry : ENTRIES) {
      String options =
          entry.options.stream()
              .map(option -> option.name + "=" + option.byDefault)
              .collect(Collectors.joining(";", "<", ">"));
      Pass pass = entry.factory.apply(entry.options.stream().mapToInt(Option::byDefault).toArray());
      text.append(
          "%-28s %-9s %s\n"
              .formatted(
                  entry.name + (entry.options.isEmpty() ? "" : options),
                  pass instanceof Pass.OfFunction ? "function" : "module",
                  entry.description));
    }
    return text
        + "%-28s %-9s %s\n"
            .formatted("default<O2>", "pipeline", "The passes of a level: O0 to O3, or O10 to O13");
  }

  public static boolean has(String name) {
    return find(name) != null;
  }

  static @Nullable Entry find(String name) {
    for (Entry entry : ENTRIES) {
      if (entry.name.equals(name)) {
        return entry;
      }
    }
    return null;
  }

  private static Entry plain(String name, String description, Pass pass) {
    return new Entry(name, description, List.of(), _ -> pass);
  }

  private static Option budget(String name, int byDefault) {
    return new Option(name, byDefault, 0, LARGEST_BUDGET);
  }
}
