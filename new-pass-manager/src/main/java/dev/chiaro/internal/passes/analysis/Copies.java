package dev.chiaro.internal.passes.analysis;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds what a scalar may be a copy of. It follows selects, merges, calls and memory, without
 * regard to order.
 */
public final class Copies {
  /** What a register or a writable root may be a copy of. A computed register has no entry. */
  private final Map<IrValue, List<IrValue>> copies = new HashMap<>();

  private final Map<String, List<List<IrValue>>> returns = new HashMap<>();
  private final IrModule module;

  public Copies(IrModule module) {
    this.module = module;
    module.calleesFirst().forEach(this::scan);
  }

  /**
   * The constants and the computed registers that a value, or what a writable root holds, may be. A
   * load of what the host gives counts as computed. Memory that nothing writes has no origin.
   */
  public List<IrValue> originsOf(IrValue value) {
    List<IrValue> found = new ArrayList<>();
    Set<IrValue> seen = new HashSet<>(Set.of(value));
    Deque<IrValue> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      IrValue next = waiting.poll();
      if (next instanceof Root || copies.containsKey(next)) {
        for (IrValue source : copies.getOrDefault(next, List.of())) {
          if (seen.add(source)) {
            waiting.add(source);
          }
        }
      } else {
        found.add(next);
      }
    }
    return found;
  }

  private void scan(Function function) {
    Map<Label, Instruction.Construct> constructs = new HashMap<>();
    for (Instruction instruction : function.body().all(Instruction.class)) {
      scan(instruction);
      if (instruction instanceof Instruction.Construct construct) {
        constructs.put(construct.label(), construct);
      }
    }
    List<List<IrValue>> given = new ArrayList<>();
    function
        .body()
        .forEachJump(
            jump -> {
              Instruction.Construct target = constructs.get(jump.target());
              if (target == null) {
                given.add(jump.values());
              } else if (jump instanceof Terminator.Repeat) {
                link(((Instruction.Loop) target).parameters(), jump.values());
              } else {
                link(target.results(), jump.values());
              }
            });
    returns.put(function.name(), given);
  }

  private void scan(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute when compute.primitive() == Primitive.SELECT ->
          copies.put(compute.result(), compute.operands().subList(1, 3));
      case Instruction.Load load -> scan(load);
      case Instruction.Store store -> link(Address.of(store.pointer()).base(), store.value());
      case Instruction.Loop loop -> link(loop.parameters(), loop.operands());
      case Instruction.Call call -> {
        List<Function.Parameter> parameters = module.function(call.callee()).parameters();
        link(parameters.stream().map(Function.Parameter::register).toList(), call.operands());
        returns
            .getOrDefault(call.callee(), List.of())
            .forEach(values -> link(call.results(), values));
      }
      default -> {}
    }
  }

  private void scan(Instruction.Load load) {
    Address address = Address.of(load.pointer());
    Root root = (Root) address.base();
    if (!root.space().isReadOnly()) {
      link(load.result(), root);
    } else if (root.space() == Space.CONSTANT) {
      copies.put(load.result(), Collections.unmodifiableList(root.contents()));
    }
  }

  private void link(List<Register> targets, List<IrValue> sources) {
    for (int i = 0; i < targets.size(); i++) {
      link(targets.get(i), sources.get(i));
    }
  }

  private void link(IrValue target, IrValue source) {
    copies.computeIfAbsent(target, _ -> new ArrayList<>()).add(source);
  }
}
