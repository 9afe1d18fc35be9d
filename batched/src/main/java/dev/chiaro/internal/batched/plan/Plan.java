package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.kernel.Kernel;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A wide module as the driver runs it.
 *
 * @param mask the link of the entry's mask
 */
public record Plan(Step entry, int mask, Slots slots, Set<Kernel> kernels) {
  public static Plan of(IrModule wide, Kernels kernels) {
    Slots slots = new Slots(wide);
    Map<String, FunctionPlanner.Planned> planned = new HashMap<>();
    Set<Kernel> used = new HashSet<>();
    KernelCutter.Source source =
        shape -> {
          Kernel kernel = kernels.get(shape);
          used.add(kernel);
          return kernel;
        };
    for (Function function : wide.calleesFirst()) {
      planned.put(function.name(), new FunctionPlanner(function, slots, source, planned).plan());
    }
    Function entry = wide.entry();
    return new Plan(
        Objects.requireNonNull(planned.get(entry.name())).body(),
        slots.link(entry, 0),
        slots,
        used);
  }
}
