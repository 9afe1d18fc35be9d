package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.passes.analysis.Structure;
import dev.chiaro.internal.passes.manager.PassContext;
import dev.chiaro.internal.passes.wide.Uniformity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a shortest way back from a varying value to something that differs between points. What
 * varies is decided by {@link Uniformity}, as it is for the wide back end.
 */
final class Causes {
  /**
   * A way back.
   *
   * @param steps the value, the one that makes it vary, and so on
   * @param origin what the last of them is
   */
  record Chain(List<Register> steps, String origin) {}

  private record Cause(IrValue value, boolean isTest) {}

  private record Scope(Structure structure, Uniformity uniformity) {}

  private record Write(Instruction.Store store, List<Instruction.Construct> around) {}

  private final Map<Register, Scope> scopes = new HashMap<>();
  private final IdentityHashMap<Instruction.Construct, Structure> structures =
      new IdentityHashMap<>();
  private final Map<IrValue, List<Write>> writes = new HashMap<>();

  Causes(IrModule module) {
    PassContext context = new PassContext(module, null);
    for (Function function : module.functions()) {
      Scope scope =
          new Scope(
              context.get(Structure.ANALYSIS, function),
              new Uniformity(function, new BitSet(), context));
      survey(function.body(), scope, new ArrayDeque<>());
    }
  }

  private void survey(Region region, Scope scope, Deque<Instruction.Construct> around) {
    for (Instruction instruction : region.instructions()) {
      instruction.results().forEach(result -> scopes.put(result, scope));
      if (instruction instanceof Instruction.Loop loop) {
        loop.parameters().forEach(parameter -> scopes.put(parameter, scope));
      }
      if (instruction instanceof Instruction.Construct construct) {
        structures.put(construct, scope.structure());
        around.push(construct);
        construct.regions().forEach(inner -> survey(inner, scope, around));
        around.pop();
      } else if (instruction instanceof Instruction.Store store) {
        writes
            .computeIfAbsent(Address.of(store.pointer()).base(), _ -> new ArrayList<>())
            .add(new Write(store, List.copyOf(around)));
      }
    }
  }

  boolean isVarying(IrValue value) {
    Scope scope = value instanceof Register register ? scopes.get(register) : null;
    return scope != null && scope.uniformity().isVarying(value);
  }

  boolean isGlobal(Register value) {
    return Objects.requireNonNull(scopes.get(value)).structure().definition(value)
            instanceof Instruction.Load load
        && Address.of(load.pointer()).space() == Space.INPUT;
  }

  /** A way through data is taken before any that needs a test. */
  Chain explain(Register varying) {
    Map<Register, Register> effects = new HashMap<>(Map.of(varying, varying));
    Queue<Register> byData = new ArrayDeque<>(List.of(varying));
    Queue<Register> byTest = new ArrayDeque<>();
    Register value = varying;
    String origin = null;
    while (origin == null && !(byData.isEmpty() && byTest.isEmpty())) {
      value = (byData.isEmpty() ? byTest : byData).remove();
      Scope scope = Objects.requireNonNull(scopes.get(value));
      Instruction definition = Objects.requireNonNull(scope.structure().definition(value));
      origin = origin(definition);
      for (Cause cause : causes(value, definition, scope)) {
        if (cause.value() instanceof Register register
            && isVarying(register)
            && effects.putIfAbsent(register, value) == null) {
          (cause.isTest() ? byTest : byData).add(register);
        }
      }
    }
    List<Register> steps = new ArrayList<>(List.of(value));
    while (!value.equals(varying)) {
      value = Objects.requireNonNull(effects.get(value));
      steps.add(value);
    }
    return new Chain(
        steps.reversed(), origin != null ? origin : "memory that is kept for each point");
  }

  private static @Nullable String origin(Instruction definition) {
    if (definition instanceof Instruction.Load load
        && Address.of(load.pointer()).base() instanceof Root root
        && root.space() == Space.INPUT) {
      return "the global " + root.name().split("\\.", 2)[0];
    }
    if (definition instanceof Instruction.Invoke invoke && !invoke.extern().effect().isUniform()) {
      String service = ServiceOp.of(invoke.extern()).toString();
      return "the service '" + service + "', which answers for each point";
    }
    return null;
  }

  private List<Cause> causes(Register value, Instruction definition, Scope scope) {
    List<IrValue> data = new ArrayList<>();
    List<Instruction.Construct> parting = new ArrayList<>();
    if (definition instanceof Instruction.Construct construct) {
      data.addAll(scope.structure().incoming(construct, value));
      if (construct.results().contains(value)
          ? scope.uniformity().isExitDivergent(construct.label())
          : scope.uniformity().isRepeatDivergent(construct.label())) {
        parting.add(construct);
      }
    } else {
      data.addAll(definition.operands());
    }
    if (definition instanceof Instruction.Load load) {
      for (Write write : writes.getOrDefault(Address.of(load.pointer()).base(), List.of())) {
        data.addAll(write.store().operands());
        parting.addAll(write.around());
      }
    }
    return Stream.concat(
            data.stream().map(operand -> new Cause(operand, false)),
            parting.stream()
                .flatMap(construct -> tests(construct).stream())
                .map(test -> new Cause(test, true)))
        .toList();
  }

  /** The conditions that can part the lanes of a construct: its own, and those of jumps in it. */
  private List<IrValue> tests(Instruction.Construct construct) {
    Structure structure = Objects.requireNonNull(structures.get(construct));
    List<IrValue> tests = new ArrayList<>();
    if (construct instanceof Instruction.If branch) {
      tests.add(branch.condition());
    }
    for (Region region : construct.regions()) {
      for (Instruction.If branch : region.all(Instruction.If.class)) {
        if (structure.isEscaped(branch)) {
          tests.add(branch.condition());
        }
      }
    }
    return tests;
  }
}
