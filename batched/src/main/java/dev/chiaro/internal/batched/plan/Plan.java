package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.kernel.Kernels;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A wide module as the driver runs it.
 *
 * @param mask the link of the entry's mask
 */
public record Plan(Step entry, int mask, Slots slots) {
  public static Plan of(IrModule wide, Kernels kernels) {
    Slots slots = new Slots(wide);
    Map<String, FunctionPlanner.Planned> planned = new HashMap<>();
    for (Function function : wide.calleesFirst()) {
      planned.put(function.name(), new FunctionPlanner(function, slots, kernels, planned).plan());
    }
    Function entry = wide.entry();
    return new Plan(
        Objects.requireNonNull(planned.get(entry.name())).body(), slots.link(entry, 0), slots);
  }
}
