package dev.chiaro.internal.passes.derivative;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes, on demand, each function's variant for a choice of parameters and results. */
final class Variants {
  private final PassContext context;
  private final IrModule originals;
  private final Map<String, Flow> flows = new HashMap<>();
  private final Set<IrValue> demandedRoots = new HashSet<>();
  private final Map<String, Function> made = new HashMap<>();

  Variants(PassContext context) {
    this.context = context;
    this.originals = context.module().copy();
  }

  void replaceAll() {
    List<Function> order = originals.calleesFirst();
    for (Function function : order) {
      flows.put(
          function.name(), new Flow(function, context.get(Structure.ANALYSIS, function), flows));
    }
    boolean grew = true;
    while (grew) {
      grew = false;
      for (Function function : order.reversed()) {
        grew |= flow(function.name()).demandRoots(demandedRoots);
      }
    }
    order.forEach(function -> variant(function.name(), new BitSet(), new BitSet()));
  }

  Flow flow(String function) {
    return Objects.requireNonNull(flows.get(function));
  }

  /**
   * After its own parameters the variant takes dx and dy of each chosen one, and likewise for its
   * results. With none chosen it replaces the original.
   */
  Function variant(String original, BitSet parameters, BitSet results) {
    String name =
        parameters.isEmpty() && results.isEmpty()
            ? original
            : original + "$d" + digits(parameters) + "$" + digits(results);
    Function variant = made.get(name);
    if (variant == null) {
      Set<IrValue> carriers = flow(original).carriers(parameters, results, demandedRoots);
      variant =
          new Tangents(originals.function(original), context.newBuilder(), this, carriers)
              .build(name, parameters, results);
      made.put(name, variant);
      context.module().put(variant);
    }
    return variant;
  }

  private static String digits(BitSet positions) {
    return positions.stream().mapToObj(Integer::toString).collect(Collectors.joining("_"));
  }
}
