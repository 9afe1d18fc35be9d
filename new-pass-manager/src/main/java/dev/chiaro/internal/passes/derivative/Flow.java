package dev.chiaro.internal.passes.derivative;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.passes.analysis.Structure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The graph along which derivatives travel in one function. Its nodes are float registers and
 * roots. A value carries derivatives if it lies on a path from where they start to where they are
 * asked for.
 */
final class Flow {
  private final Function function;
  private final Map<IrValue, List<IrValue>> sources = new HashMap<>();
  private final Map<IrValue, List<IrValue>> users = new HashMap<>();
  private final List<IrValue> starts = new ArrayList<>();
  private final List<IrValue> asked = new ArrayList<>();
  private final List<List<IrValue>> returns = new ArrayList<>();

  /** The group and output roots, through which derivatives pass between functions. */
  private final Set<IrValue> shared = new HashSet<>();

  /** Whether the function or a callee starts or asks for derivatives, or touches shared memory. */
  private boolean selfContained = true;

  /** {@code callees} must hold the flow of each function that this one calls. */
  Flow(Function function, Structure structure, Map<String, Flow> callees) {
    this.function = function;
    function.body().forEachInstruction(instruction -> add(instruction, structure, callees));
    structure.jumpsTo(function.label()).forEach(edge -> returns.add(edge.jump().values()));
    starts.addAll(shared);
    selfContained &= starts.isEmpty() && asked.isEmpty();
  }

  /** Whether derivatives only pass from its parameters to its results. */
  boolean isSelfContained() {
    return selfContained;
  }

  /**
   * Adds the shared roots whose derivatives this function may need; tells if there were new ones.
   */
  boolean demandRoots(Set<IrValue> roots) {
    if (shared.isEmpty()) {
      return false;
    }
    BitSet all = new BitSet();
    all.set(0, function.results().size());
    Set<IrValue> demanded = demanded(all, roots);
    demanded.retainAll(shared);
    return roots.addAll(demanded);
  }

  /**
   * The values that carry derivatives, if these parameters have them and these results need them.
   */
  Set<IrValue> carriers(BitSet parameters, BitSet results, Set<IrValue> roots) {
    List<IrValue> from = new ArrayList<>(starts);
    parameters.stream().forEach(index -> from.add(function.parameters().get(index).register()));
    Set<IrValue> carriers = demanded(results, roots);
    carriers.retainAll(reach(from, users));
    return carriers;
  }

  private Set<IrValue> demanded(BitSet results, Set<IrValue> roots) {
    List<IrValue> from = new ArrayList<>(asked);
    returns.forEach(values -> results.stream().forEach(index -> from.add(values.get(index))));
    shared.stream().filter(roots::contains).forEach(from::add);
    return reach(from, sources);
  }

  private static Set<IrValue> reach(List<IrValue> from, Map<IrValue, List<IrValue>> edges) {
    Set<IrValue> reached = new HashSet<>();
    Deque<IrValue> work = new ArrayDeque<>(from);
    while (!work.isEmpty()) {
      IrValue value = work.pop();
      if (isNode(value) && reached.add(value)) {
        work.addAll(edges.getOrDefault(value, List.of()));
      }
    }
    return reached;
  }

  private void add(Instruction instruction, Structure structure, Map<String, Flow> callees) {
    switch (instruction) {
      case Instruction.Compute compute -> {
        switch (compute.primitive()) {
          case DX, DY -> asked.add(compute.operands().getFirst());
          case DUAL -> {
            if (!compute.operands().subList(1, 3).equals(List.of(Rules.ZERO, Rules.ZERO))) {
              starts.add(compute.result());
            }
          }
          default -> connect(Rules.sources(compute), compute.result());
        }
      }
      case Instruction.Load load when load.element() == Type.Scalar.FLOAT ->
          connect(List.of(root(load)), load.result());
      case Instruction.Store store when store.element() == Type.Scalar.FLOAT ->
          connect(List.of(store.value()), root(store));
      case Instruction.Call call -> {
        call.results().forEach(result -> connect(call.operands(), result));
        if (!Objects.requireNonNull(callees.get(call.callee())).selfContained) {
          selfContained = false;
          asked.addAll(call.operands());
          starts.addAll(call.results());
        }
      }
      case Instruction.Construct construct -> {
        construct
            .results()
            .forEach(result -> connect(structure.incoming(construct, result), result));
        if (construct instanceof Instruction.Loop loop) {
          loop.parameters()
              .forEach(parameter -> connect(structure.incoming(loop, parameter), parameter));
        }
      }
      default -> {}
    }
  }

  private IrValue root(Instruction.Access access) {
    Address address = Address.of(access.pointer());
    if (address.space() == Space.GROUP || address.space() == Space.OUTPUT) {
      shared.add(address.base());
    }
    return address.base();
  }

  private void connect(List<IrValue> from, IrValue to) {
    for (IrValue source : from) {
      if (isNode(source) && isNode(to)) {
        sources.computeIfAbsent(to, _ -> new ArrayList<>(2)).add(source);
        users.computeIfAbsent(source, _ -> new ArrayList<>(2)).add(to);
      }
    }
  }

  private static boolean isNode(IrValue value) {
    return value instanceof Root
        || (value instanceof Register && value.type() == Type.Scalar.FLOAT);
  }
}
