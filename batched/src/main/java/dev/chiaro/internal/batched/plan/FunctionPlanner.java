package dev.chiaro.internal.batched.plan;

import dev.chiaro.internal.batched.driver.ControlSteps;
import dev.chiaro.internal.batched.driver.Operand;
import dev.chiaro.internal.batched.driver.Packer;
import dev.chiaro.internal.batched.driver.PerLane;
import dev.chiaro.internal.batched.driver.PointAt;
import dev.chiaro.internal.batched.driver.Step;
import dev.chiaro.internal.batched.driver.Uniforms;
import dev.chiaro.internal.batched.kernel.Shape;
import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Plans one function that the {@code widen} pass made or left. It counts positions as {@link
 * ColumnLifetimes} does.
 */
final class FunctionPlanner {
  /**
   * A planned function.
   *
   * @param parameters each one's link if it is wide, and otherwise its scalar; likewise the results
   * @param columnEnd the slot after the last temporary column that it or its callees use
   */
  record Planned(
      ControlSteps.Sequence body,
      List<Operand> parameters,
      List<Operand> results,
      int columnEnd,
      Packing.Summary summary) {}

  private final Function function;
  private final Slots slots;
  private final Map<String, Planned> callees;
  private final ColumnLifetimes lifetimes;
  private final ColumnAllocator columns;
  private final KernelCutter cutter;
  private final Packing packing;
  private final Map<Label, Instruction.Construct> constructs = new HashMap<>();
  private final List<Operand> results = new ArrayList<>();

  /** For each {@code where} that is all of a loop's body, the jump that repeats it. */
  private final Map<Label, Integer> repeats = new HashMap<>();

  private StepList steps;
  private int position;

  FunctionPlanner(
      Function function, Slots slots, KernelCutter.Source kernels, Map<String, Planned> callees) {
    this.function = function;
    this.slots = slots;
    this.callees = callees;
    int first = slots.firstTemporary();
    for (Instruction.Call call : function.all(Instruction.Call.class)) {
      first = Math.max(first, callee(call).columnEnd);
    }
    lifetimes = new ColumnLifetimes(function);
    columns = new ColumnAllocator(slots, lifetimes, first);
    cutter = new KernelCutter(lifetimes, columns, kernels);
    packing = new Packing(lifetimes, columns);
    steps = new StepList(slots, cutter);
  }

  Planned plan() {
    List<Operand> parameters = new ArrayList<>();
    for (Function.Parameter parameter : function.parameters()) {
      if (ColumnLifetimes.isWide(parameter.register())) {
        columns.assign(parameter.register(), slots.link(function, parameters.size()));
      }
      parameters.add(columns.operand(parameter.register()));
    }
    for (Type type : function.results()) {
      boolean wide = type instanceof Type.Wide;
      int slot =
          wide ? slots.link(function, parameters.size() + results.size()) : slots.newScalars(1);
      results.add(new Operand(Type.scalarOf(type), wide, slot));
    }
    ControlSteps.Sequence body = region(function.body());
    return new Planned(body, parameters, results, columns.end(), packing.summary());
  }

  private ControlSteps.Sequence region(Region region) {
    StepList outer = steps;
    steps = new StepList(slots, cutter);
    for (Instruction instruction : region.instructions()) {
      position++;
      packing.count(instruction);
      instruction(instruction);
    }
    position++;
    ControlSteps.Sequence sequence =
        steps.finish(region.end() instanceof Terminator.Jump jump ? jump(jump) : Step.NEXT);
    columns.release(position);
    steps = outer;
    return sequence;
  }

  private void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> compute(compute);
      case Instruction.Gep gep -> gep(gep);
      case Instruction.Load load -> load(load);
      case Instruction.Store store -> store(store);
      case Instruction.Gather gather -> barrier(() -> gather(gather));
      case Instruction.Scatter scatter ->
          barrier(
              () ->
                  new PerLane.Indexed(
                      true,
                      columns.operand(scatter.value()),
                      columns.scalar(scatter.pointer()),
                      columns.column(scatter.index()),
                      columns.column(scatter.mask())));
      case Instruction.Call call -> call(call);
      case Instruction.Invoke invoke -> invoke(invoke);
      case Instruction.Construct construct -> barrier(() -> construct(construct));
    }
  }

  /** Adds a step that uses columns, after the kernels that fill them. */
  private void barrier(Supplier<Step> step) {
    steps.flush();
    Step made = step.get();
    steps.add(made);
    columns.release(position);
  }

  private void compute(Instruction.Compute compute) {
    Primitive primitive = compute.primitive();
    List<IrValue> operands = compute.operands();
    if (primitive.isDerivativeMarker() || primitive == Primitive.ANY) {
      throw new IrException("the wide back end cannot run '" + primitive + "'");
    }
    if (!ColumnLifetimes.isWide(compute.result())) {
      steps.compute(
          primitive,
          columns.scalar(compute.result()),
          columns.scalar(operands.getFirst()),
          columns.scalar(operands.get(Math.min(1, operands.size() - 1))),
          columns.scalar(operands.getLast()));
    } else if (!Shape.isFusible(primitive)) {
      alone(new KernelCutter.Evaluate(position, compute));
    } else if (primitive == Primitive.SPLAT
        ? lifetimes.needsColumn(compute)
        : !primitive.isLaneOperation()) {
      cutter.add(new KernelCutter.Evaluate(position, compute));
    }
  }

  private void alone(KernelCutter.Work work) {
    steps.flush();
    cutter.add(work);
    steps.flush();
  }

  private void gep(Instruction.Gep gep) {
    if (Address.of(gep.result()).exact()) {
      return;
    }
    int result = columns.scalar(gep.result());
    int offset = result;
    if (gep.aggregate() instanceof Type.Array array) {
      steps.compute(
          Primitive.MUL,
          offset,
          columns.scalar(gep.index()),
          slots.constant(array.element().cells()),
          offset);
    } else {
      offset = slots.constant(gep.aggregate().offset(((Constant) gep.index()).bits()));
    }
    steps.compute(Primitive.ADD, result, columns.scalar(gep.base()), offset, offset);
  }

  private void load(Instruction.Load load) {
    if (!ColumnLifetimes.isWide(load.result())) {
      steps.addUniform(
          new Uniforms.Load(columns.scalar(load.result()), columns.scalar(load.pointer())));
    } else if (lifetimes.alias(load.result()) == null) {
      cutter.add(new KernelCutter.Fetch(position, load.result(), place(load)));
    }
  }

  private void store(Instruction.Store store) {
    if (!ColumnLifetimes.isWide(store.value())) {
      steps.addUniform(
          new Uniforms.Store(columns.scalar(store.pointer()), columns.scalar(store.value())));
      return;
    }
    // The entry's mask leaves out only the lanes of padding. A store may overwrite those, unless
    // what it stores is itself a mask.
    IrValue mask = store.mask();
    boolean whole =
        function.kind() == Function.Kind.ENTRY
            && mask != null
            && mask.equals(function.parameters().getFirst().register())
            && Type.scalarOf(store.element()) != Type.Scalar.BOOL;
    cutter.add(new KernelCutter.Put(position, place(store), store.value(), whole ? null : mask));
    if (!Address.of(store.pointer()).exact()) {
      steps.flush();
    }
  }

  private KernelCutter.Place place(Instruction.Access access) {
    Type.Scalar type = Type.scalarOf(access.element());
    Address address = Address.of(access.pointer());
    if (address.exact()) {
      return new KernelCutter.Place(type, address, 0);
    }
    steps.add(
        new PointAt(type == Type.Scalar.FLOAT, Slots.COMPUTED, columns.scalar(access.pointer())));
    return new KernelCutter.Place(type, null, Slots.COMPUTED);
  }

  private Step gather(Instruction.Gather gather) {
    Operand result = columns.operand(gather.result());
    int pointer = columns.scalar(gather.pointer());
    int index = columns.column(gather.index());
    int mask = columns.column(gather.mask());
    return gather.element() instanceof Type.Wide
        ? new PerLane.Indexed(false, result, pointer, index, mask)
        : new PerLane.GatherShared(result, pointer, index, mask);
  }

  private void call(Instruction.Call call) {
    Planned callee = callee(call);
    if (callee.parameters.isEmpty() || !callee.parameters.getFirst().wide()) {
      steps.move(slotsOf(callee.parameters), scalars(call.operands()));
      steps.addUniform(new ControlSteps.Call(callee.body, new int[0], new int[0]));
      steps.move(scalars(call.results()), slotsOf(callee.results));
      return;
    }
    List<Operand> theirs = new ArrayList<>(callee.parameters);
    theirs.addAll(callee.results);
    List<IrValue> ours = new ArrayList<>(call.operands());
    ours.addAll(call.results());
    for (int i = 0; i < theirs.size(); i++) {
      if (!theirs.get(i).wide()) {
        steps.move(new int[] {theirs.get(i).slot()}, new int[] {columns.scalar(ours.get(i))});
      }
    }
    barrier(
        () ->
            packing.call(
                call,
                callee.summary,
                new ControlSteps.Call(
                    callee.body, links(theirs, ours, true), links(theirs, ours, false))));
  }

  private int[] links(List<Operand> theirs, List<IrValue> ours, boolean floats) {
    int[] links = new int[2 * theirs.size()];
    int count = 0;
    for (int i = 0; i < theirs.size(); i++) {
      if (theirs.get(i).wide() && (theirs.get(i).type() == Type.Scalar.FLOAT) == floats) {
        links[count++] = theirs.get(i).slot();
        links[count++] = columns.column(ours.get(i));
      }
    }
    return Arrays.copyOf(links, count);
  }

  private void invoke(Instruction.Invoke invoke) {
    int extern = slots.index(invoke.extern());
    IrValue mask = invoke.mask();
    if (mask == null) {
      steps.addUniform(
          new Uniforms.Invoke(extern, scalars(invoke.arguments()), scalars(invoke.results())));
    } else {
      barrier(
          () ->
              new PerLane.Invoke(
                  extern,
                  operands(invoke.arguments()),
                  operands(invoke.results()),
                  columns.column(mask)));
    }
  }

  private Step construct(Instruction.Construct construct) {
    constructs.put(construct.label(), construct);
    int exit = code(construct.label(), false);
    if (construct instanceof Instruction.If branch) {
      return new ControlSteps.If(
          columns.scalar(branch.condition()),
          region(branch.then()),
          region(branch.otherwise()),
          exit);
    }
    Packing.Mark start = packing.mark(position);
    if (construct instanceof Instruction.Where where) {
      int mask = columns.column(where.mask());
      ControlSteps.Sequence body = region(where.body());
      int repeat = repeats.getOrDefault(where.label(), ControlSteps.Where.NONE);
      Packer packer = packing.where(where, start, position, repeat != ControlSteps.Where.NONE);
      return new ControlSteps.Where(mask, body, exit, repeat, packer);
    }
    if (construct instanceof Instruction.Loop loop) {
      noteThinning(loop);
      steps.move(scalars(loop.parameters()), scalars(loop.operands()));
      lifetimes.startingAt(position).forEach(root -> columns.column(Address.of(root)));
    }
    ControlSteps.Sequence body = region(construct.regions().getFirst());
    if (construct instanceof Instruction.Loop) {
      packing.loop(start);
    }
    return new ControlSteps.Loop(body, exit, code(construct.label(), true));
  }

  /**
   * A loop that only reads a mask and runs a {@code where} on it can leave its turns to that step,
   * as no lane comes back to the mask.
   */
  private void noteThinning(Instruction.Loop loop) {
    List<Instruction> body = loop.body().instructions();
    if (body.size() == 3
        && body.getFirst() instanceof Instruction.Load load
        && body.getLast() instanceof Instruction.Where where
        && body.get(1).results().contains(where.mask())
        && ColumnLifetimes.source(where.mask()).equals(load.result())
        && lifetimes.alias(load.result()) != null) {
      repeats.put(where.label(), code(loop.label(), true));
    }
  }

  private int jump(Terminator.Jump jump) {
    Instruction.Construct target = constructs.get(jump.target());
    boolean isRepeat = jump instanceof Terminator.Repeat;
    if (target != null) {
      steps.flush();
      steps.move(
          scalars(isRepeat ? ((Instruction.Loop) target).parameters() : target.results()),
          scalars(jump.values()));
    } else if (!results.isEmpty() && results.getFirst().wide()) {
      for (int i = 0; i < results.size(); i++) {
        Operand result = results.get(i);
        // All returned values are needed until the last of these, which shares their position.
        int at = i == results.size() - 1 ? position : position - 1;
        cutter.add(
            new KernelCutter.Put(
                at,
                new KernelCutter.Place(result.type(), null, result.slot()),
                jump.values().get(i),
                null));
      }
    } else {
      steps.move(slotsOf(results), scalars(jump.values()));
    }
    return code(jump.target(), isRepeat);
  }

  private static int code(Label label, boolean repeats) {
    return 2 * label.id() + (repeats ? 2 : 1);
  }

  private Planned callee(Instruction.Call call) {
    return Objects.requireNonNull(callees.get(call.callee()));
  }

  private List<Operand> operands(List<? extends IrValue> values) {
    return values.stream().map(columns::operand).toList();
  }

  private int[] scalars(List<? extends IrValue> values) {
    int[] scalars = new int[values.size()];
    Arrays.setAll(scalars, i -> columns.scalar(values.get(i)));
    return scalars;
  }

  private static int[] slotsOf(List<Operand> operands) {
    int[] slots = new int[operands.size()];
    Arrays.setAll(slots, i -> operands.get(i).slot());
    return slots;
  }
}
