package dev.chiaro.internal.passes.derivative;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Copies a function, and computes two derivatives beside each value that carries them. */
final class Tangents extends Rewriter {
  private static final List<String> AXES = List.of("$dx", "$dy");
  private static final List<IrValue> NONE = List.of(Rules.ZERO, Rules.ZERO);

  private final Variants variants;
  private final Set<IrValue> carriers;
  private final Rules rules;
  private final Map<IrValue, List<IrValue>> derivatives = new HashMap<>();

  /** For each label, which values of an exit and of a repeat take derivatives along. */
  private final Map<Label, BitSet> exits = new HashMap<>();

  private final Map<Label, BitSet> repeats = new HashMap<>();

  Tangents(Function function, LlvmUtil out, Variants variants, Set<IrValue> carriers) {
    super(function, out);
    this.variants = variants;
    this.carriers = carriers;
    this.rules = new Rules(out);
  }

  Function build(String name, BitSet parameters, BitSet results) {
    List<Register> registers =
        source.parameters().stream().map(Function.Parameter::register).toList();
    List<IrValue> copies =
        extended(types(registers), parameters).stream().map(out::parameter).toList();
    receive(registers, parameters, copies);
    bind(source.label(), out.functionLabel());
    exits.put(source.label(), results);
    body();
    return out.finish(name, source.kind(), extended(source.results(), results));
  }

  @Override
  protected void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> compute(compute);
      case Instruction.Call call -> call(call);
      case Instruction.Where where -> {
        exits.put(where.label(), new BitSet());
        super.instruction(where);
      }
      case Instruction.Construct construct -> construct(construct);
      case Instruction.Load load when carriers.contains(load.result()) -> {
        super.instruction(load);
        derivatives.put(
            load.result(),
            AXES.stream()
                .map(axis -> out.opLoad(load.element(), shadow(load.pointer(), axis)))
                .toList());
      }
      case Instruction.Store store
          when store.element() == Type.Scalar.FLOAT
              && carriers.contains(Address.of(store.pointer()).base()) -> {
        super.instruction(store);
        for (int axis = 0; axis < AXES.size(); axis++) {
          out.opStore(
              store.element(),
              shadow(store.pointer(), AXES.get(axis)),
              of(store.value()).get(axis));
        }
      }
      default -> super.instruction(instruction);
    }
  }

  private void compute(Instruction.Compute compute) {
    Primitive primitive = compute.primitive();
    IrValue first = compute.operands().getFirst();
    List<IrValue> operands = map(compute.operands());
    switch (primitive) {
      case DX -> bind(compute.result(), of(first).get(0));
      case DY -> bind(compute.result(), of(first).get(1));
      case DUAL, SLOPE -> bind(compute.result(), operands.getFirst());
      default -> super.instruction(compute);
    }
    if (!carriers.contains(compute.result())) {
      return;
    }
    if (primitive == Primitive.DUAL) {
      derivatives.put(compute.result(), operands.subList(1, 3));
      return;
    }
    List<IrValue> pair = new ArrayList<>(2);
    for (int axis = 0; axis < AXES.size(); axis++) {
      List<IrValue> inputs = new ArrayList<>(3);
      for (IrValue operand : compute.operands()) {
        inputs.add(of(operand).get(axis));
      }
      pair.add(rules.derive(primitive, operands, inputs, map(compute.result())));
    }
    derivatives.put(compute.result(), pair);
  }

  private void call(Instruction.Call call) {
    BitSet results = carrying(call.results());
    BitSet parameters = new BitSet();
    if (!results.isEmpty() || !variants.flow(call.callee()).isSelfContained()) {
      for (int i = 0; i < call.operands().size(); i++) {
        parameters.set(i, !of(call.operands().get(i)).equals(NONE));
      }
    }
    Function callee = variants.variant(call.callee(), parameters, results);
    receive(call.results(), results, out.opCall(callee, send(call.operands(), parameters)));
  }

  private void construct(Instruction.Construct construct) {
    BitSet chosen = carrying(construct.results());
    exits.put(construct.label(), chosen);
    List<Type> types = extended(types(construct.results()), chosen);
    List<IrValue> results;
    if (construct instanceof Instruction.If branch) {
      results =
          out.opIf(
              map(branch.condition()),
              types,
              label -> enter(branch, label, branch.then()),
              label -> enter(branch, label, branch.otherwise()));
    } else if (construct instanceof Instruction.Loop loop) {
      BitSet carried = carrying(loop.parameters());
      repeats.put(loop.label(), carried);
      results =
          out.opLoop(
              List.of(),
              send(loop.operands(), carried),
              types,
              (label, parameters) -> {
                receive(loop.parameters(), carried, parameters);
                enter(loop, label, loop.body());
              });
    } else {
      results =
          out.opBlock(types, label -> enter(construct, label, construct.regions().getFirst()));
    }
    receive(construct.results(), chosen, results);
  }

  @Override
  protected void end(Terminator terminator) {
    switch (terminator) {
      case Terminator.Exit exit ->
          out.opExit(
              map(exit.target()),
              send(exit.values(), Objects.requireNonNull(exits.get(exit.target()))));
      case Terminator.Repeat repeat ->
          out.opRepeat(
              map(repeat.target()),
              send(repeat.values(), Objects.requireNonNull(repeats.get(repeat.target()))));
      case Terminator.Unreachable _ -> out.opUnreachable();
    }
  }

  /** The same place in the root that holds one derivative of the pointer's root. */
  private IrValue shadow(IrValue pointer, String axis) {
    if (pointer instanceof Register register
        && register.definition() instanceof Instruction.Gep gep) {
      return out.gep(gep.aggregate(), shadow(gep.base(), axis), map(gep.index()));
    }
    Root root = (Root) pointer;
    return out.module()
        .root(
            root.name() + axis,
            root.space() == Space.LOCAL ? Space.LOCAL : Space.GROUP,
            root.layout());
  }

  private List<IrValue> of(IrValue value) {
    return derivatives.getOrDefault(value, NONE);
  }

  private BitSet carrying(List<Register> registers) {
    BitSet chosen = new BitSet();
    for (int i = 0; i < registers.size(); i++) {
      chosen.set(i, carriers.contains(registers.get(i)));
    }
    return chosen;
  }

  private static List<Type> extended(List<Type> types, BitSet chosen) {
    List<Type> all = new ArrayList<>(types);
    all.addAll(Collections.nCopies(2 * chosen.cardinality(), Type.Scalar.FLOAT));
    return all;
  }

  /** The values, then the derivatives of the chosen ones. */
  private List<IrValue> send(List<IrValue> values, BitSet chosen) {
    List<IrValue> all = new ArrayList<>(map(values));
    chosen.stream().forEach(index -> all.addAll(of(values.get(index))));
    return all;
  }

  private void receive(List<Register> registers, BitSet chosen, List<IrValue> all) {
    bind(registers, all);
    int next = registers.size();
    for (int index = chosen.nextSetBit(0); index >= 0; index = chosen.nextSetBit(index + 1)) {
      derivatives.put(registers.get(index), all.subList(next, next + 2));
      next += 2;
    }
  }
}
