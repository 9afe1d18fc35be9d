package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.passes.manager.Analysis;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each function is called. */
public final class CallSites {
  public static final Analysis.OfModule<CallSites> ANALYSIS =
      context -> new CallSites(context.module());

  public record Site(Function caller, Instruction.Call call) {}

  private final Map<String, List<Site>> sites = new HashMap<>();

  private CallSites(IrModule module) {
    for (Function function : module.functions()) {
      for (Instruction.Call call : function.all(Instruction.Call.class)) {
        sites.computeIfAbsent(call.callee(), _ -> new ArrayList<>()).add(new Site(function, call));
      }
    }
  }

  public List<Site> of(Function callee) {
    return sites.getOrDefault(callee.name(), List.of());
  }

  /** The names of the functions that call any of these. */
  public Set<String> callersOf(Collection<String> callees) {
    Set<String> callers = new HashSet<>();
    for (String callee : callees) {
      for (Site site : sites.getOrDefault(callee, List.of())) {
        callers.add(site.caller.name());
      }
    }
    return callers;
  }
}
