package dev.chiaro.internal.runtime.inline;

import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.closure.ClosureSites;
import dev.chiaro.internal.runtime.closure.FlatLobe;
import dev.chiaro.internal.runtime.closure.Flattening;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A module in which messages and closures need no service where that can be helped.
 *
 * @param lobes what stands for {@code Ci}, or null if that is a tree
 * @param checksClosures whether a closure might pass the limits, and so must be measured
 */
public record InlinedServices(
    IrModule module, @Nullable List<FlatLobe> lobes, boolean checksClosures) {
  /**
   * Leaves the optimised module as it is.
   *
   * @param callsServices as the back end says
   * @param handles the output roots that hold closures, if {@code Ci} is to be flattened
   */
  public static InlinedServices of(
      IrModule optimized,
      ClosureCatalog.View closures,
      boolean callsServices,
      @Nullable Set<String> handles) {
    IrModule module = optimized.copy();
    List<Instruction.Invoke> calls = Invocations.in(module);
    boolean hasMemory = callsServices && MessageMemory.lower(module, calls);
    ClosureSites sites =
        new ClosureSites(module, hasMemory ? Invocations.in(module) : calls, closures);
    List<FlatLobe> lobes = handles == null ? null : Flattening.of(sites, module, handles);
    if (lobes == null && callsServices) {
      sites.buildTrees(module);
    }
    if (hasMemory || lobes != null) {
      Pipeline.parse("mem2reg,function(gvn,load-forward),dead-layers").run(module, null);
    }
    return new InlinedServices(module, lobes, !sites.isRegular());
  }
}
