package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.passes.manager.Analysis;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Which functions read and write each group or output root. */
public final class RootUses {
  public static final Analysis.OfModule<RootUses> ANALYSIS =
      context -> new RootUses(context.module());

  private final Map<Root, Set<String>> readers = new HashMap<>();
  private final Map<Root, Set<String>> writers = new HashMap<>();

  private RootUses(IrModule module) {
    for (Function function : module.functions()) {
      for (Instruction.Access access : function.all(Instruction.Access.class)) {
        if (Address.of(access.pointer()).base() instanceof Root root
            && (root.space() == Space.GROUP || root.space() == Space.OUTPUT)) {
          (access instanceof Instruction.Write ? writers : readers)
              .computeIfAbsent(root, _ -> new HashSet<>())
              .add(function.name());
        }
      }
    }
  }

  public Set<String> writers(Root root) {
    return writers.getOrDefault(root, Set.of());
  }

  /** Whether what the function stores in the root can be read after it returns, or by a callee. */
  public boolean outlives(Root root, Function function) {
    if (root.space() != Space.GROUP) {
      return root.space() != Space.LOCAL;
    }
    Set<String> all = readers.getOrDefault(root, Set.of());
    return function.kind() == Function.Kind.PLAIN ? !all.isEmpty() : hasOther(all, function);
  }

  /** Whether no other code, and no other call of the function, touches the root. */
  public boolean isPrivate(Root root, Function function) {
    return root.space().isScratch()
        && !outlives(root, function)
        && !hasOther(writers(root), function);
  }

  private static boolean hasOther(Set<String> names, Function function) {
    return names.size() > (names.contains(function.name()) ? 1 : 0);
  }
}
