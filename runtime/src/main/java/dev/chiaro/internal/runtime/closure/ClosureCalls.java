package dev.chiaro.internal.runtime.closure;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.lowering.strings.IdCache;
import dev.chiaro.internal.runtime.service.HostText;
import dev.chiaro.internal.runtime.service.Journal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the components that the compiler could not bind: those with problems or computed keywords,
 * and those of a GPU. A call is bound, and its problems are reported, when it is first met.
 */
public final class ClosureCalls implements Service {
  /** A binding, and the strings that it was made from, by their positions. */
  private record Known(Map<Integer, Integer> strings, ClosureBinding binding) {
    boolean fits(int[] arguments) {
      return strings.entrySet().stream().allMatch(it -> arguments[it.getKey()] == it.getValue());
    }
  }

  private final ClosureCatalog.View closures;
  private final ClosureArena arena;
  private final Journal journal;
  private final IdCache<Integer, List<Known>> byPlace;

  public ClosureCalls(
      ClosureCatalog.View closures, ClosureArena arena, Journal journal, BuiltStrings strings) {
    this.closures = closures;
    this.arena = arena;
    this.journal = journal;
    byPlace = new IdCache<>(strings::epoch, _ -> new ArrayList<>());
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    ClosureBinding binding = bind(point, in);
    ClosureLayout layout = binding.layout();
    out[0] = 0;
    if (layout != null) {
      int[] cells = new int[layout.defaults.size()];
      for (int cell = 0; cell < cells.length; cell++) {
        int source = binding.sources().get(cell);
        cells[cell] = source < 0 ? layout.defaults.get(cell).bits() : in[source];
      }
      out[0] = arena.append(layout.kind, cells, 0, cells.length);
    }
  }

  private ClosureBinding bind(int point, int[] in) {
    List<Known> met = byPlace.get(in[ClosureBinding.PLACE]);
    for (Known known : met) {
      if (known.fits(in)) {
        return known.binding;
      }
    }
    Map<Integer, Integer> read = new HashMap<>();
    ClosureBinding binding =
        ClosureBinding.of(
            closures, position -> HostText.of(read.computeIfAbsent(position, _ -> in[position])));
    binding
        .problems()
        .forEach(problem -> journal.add(point, problem.kind(), ByteString.of(problem.text())));
    met.add(new Known(read, binding));
    return binding;
  }
}
