package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.x86.allocate.Allocator;
import dev.chiaro.internal.x86.allocate.FrameSlots;
import dev.chiaro.internal.x86.allocate.MachineStep;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Condition;
import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks one function: its control flow and its calls are here, and the rest is handed on. */
public final class FunctionSelector {
  /**
   * What the functions of a program share.
   *
   * @param routines those that have been written, by name
   * @param serviceCaller see {@link ServiceCalls}
   */
  public record Shared(
      IrModule module,
      Assembler program,
      Workspace workspace,
      ConstantPool pool,
      Map<String, Routine> routines,
      int serviceCaller,
      Allocator.Stop stop) {}

  /** Values that pass in registers, and those registers. */
  private static final class InRegisters {
    private final List<Temp> temps = new ArrayList<>();
    private final int[] registers = new int[Registers.COUNT];

    void add(Temp temp, Routine.Port port) {
      registers[temps.size()] = port.register();
      temps.add(temp);
    }

    Temp[] temps() {
      return temps.toArray(MachineStep.NONE);
    }

    int[] registers() {
      return Arrays.copyOf(registers, temps.size());
    }
  }

  private final Function function;
  private final Shared shared;
  private final StepBuilder code;
  private final SelectedValues values;
  private final Conditions conditions;
  private final GeneralPrimitives generals;
  private final VectorPrimitives vectors;
  private final Accesses accesses;
  private final ServiceCalls services;
  private final FrameSlots frame;
  private final List<Routine.Port> resultPorts;
  private final MachineStep.Label[] exits;
  private final MachineStep.Label[] heads;

  private FunctionSelector(Function function, Shared shared) {
    this.function = function;
    this.shared = shared;
    code = new StepBuilder(shared.pool, shared.workspace);
    values = new SelectedValues(code, function, false);
    conditions = new Conditions(code, values);
    generals = new GeneralPrimitives(code, values, function);
    vectors = new VectorPrimitives(code, values);
    accesses = new Accesses(code, values, generals, shared.workspace);
    services = new ServiceCalls(code, values, shared.workspace, shared.serviceCaller);
    frame = new FrameSlots(writeCallees(function.body(), shared));
    resultPorts = Routine.portsFor(values.fresh(function.results()), frame);
    exits = new MachineStep.Label[function.idCount()];
    heads = new MachineStep.Label[function.idCount()];
  }

  /** Appends a function to the program after all that it calls, unless it is there already. */
  public static Routine write(Function function, Shared shared) {
    if (function.kind() == Function.Kind.ONCE || function.takesPointers()) {
      throw new IrException("'" + function.name() + "' needs lower-once and lower-sret first");
    }
    Routine routine = shared.routines.get(function.name());
    if (routine == null) {
      routine = new FunctionSelector(function, shared).write();
      shared.routines.put(function.name(), routine);
    }
    return routine;
  }

  /** Returns where the frames of the functions that a region calls end. */
  private static int writeCallees(Region region, Shared shared) {
    int end = shared.workspace.end();
    List<Instruction> instructions = region.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      if (instructions.get(i) instanceof Instruction.Construct construct) {
        for (Region inner : construct.regions()) {
          end = Math.max(end, writeCallees(inner, shared));
        }
      } else if (instructions.get(i) instanceof Instruction.Call call) {
        List<Instruction.Call> family = PackedCalls.at(instructions, i, shared.module);
        end = family.isEmpty() ? Math.max(end, callee(call, shared).frameEnd()) : end;
        i += Math.max(0, family.size() - 1);
      }
    }
    return end;
  }

  private Routine write() {
    List<Register> registers = new ArrayList<>();
    function.parameters().forEach(parameter -> registers.add(parameter.register()));
    Temp[] parameters = values.fresh(Rewriter.types(registers));
    List<Routine.Port> ports = Routine.portsFor(parameters, frame);
    InRegisters arriving = new InRegisters();
    for (int i = 0; i < parameters.length; i++) {
      Memory slot = ports.get(i).slot();
      if (slot == null) {
        arriving.add(parameters[i], ports.get(i));
      } else {
        parameters[i] = Temp.lying(parameters[i].kind, slot, parameters[i].kind.bytes);
      }
    }
    code.steps.add(new MachineStep.Enter(arriving.temps(), arriving.registers()));
    values.defineAll(registers, parameters);
    if (function.kind() == Function.Kind.ENTRY && parameters.length > 0) {
      accesses.wholeMask = parameters[0];
    }
    region(function.body());

    shared.program.align(Temp.Kind.YMM.bytes);
    int address = shared.program.size();
    long clobbered = Allocator.write(code.steps, frame, shared.stop, shared.program);
    List<Routine.@Nullable Port> used = new ArrayList<>();
    for (int i = 0; i < parameters.length; i++) {
      used.add(parameters[i].isUsed() ? ports.get(i) : null);
    }
    return new Routine(address, clobbered, frame.end(), used, resultPorts);
  }

  private void region(Region region) {
    List<Instruction> instructions = region.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      if (instruction instanceof Instruction.Compute compute) {
        compute(compute);
      } else if (instruction instanceof Instruction.Construct construct) {
        if (!construct(construct)) {
          return;
        }
      } else {
        List<Instruction.Call> family = PackedCalls.at(instructions, i, shared.module);
        if (!family.isEmpty()) {
          Function callee = shared.module.function(family.getFirst().callee());
          PackedCalls.select(family, callee, code, values, frame);
          i += family.size() - 1;
        } else {
          other(instruction);
        }
      }
    }
    Terminator.Jump jump = (Terminator.Jump) region.end();
    Temp[] given = values.usual(jump.values());
    if (isReturn(jump)) {
      InRegisters leaving = hand(given, resultPorts);
      code.steps.add(new MachineStep.Return(leaving.temps(), leaving.registers()));
    } else {
      code.jump(null, target(jump), given);
    }
  }

  private void compute(Instruction.Compute compute) {
    if (!(compute.result().type() instanceof Type.Scalar && generals.select(compute))) {
      values.define(compute.result(), vectors.select(compute));
    }
  }

  private void other(Instruction instruction) {
    switch (instruction) {
      case Instruction.Gep gep -> accesses.gep(gep);
      case Instruction.Load load -> values.defineLoaded(load.result(), accesses.load(load));
      case Instruction.Store store -> accesses.store(store);
      case Instruction.Gather gather ->
          values.defineLoaded(gather.result(), accesses.gather(gather));
      case Instruction.Scatter scatter -> accesses.scatter(scatter);
      case Instruction.Call call -> call(call);
      case Instruction.Invoke invoke when invoke.extern().accessesBlock() ->
          new BlockAccesses(code, values, generals, shared.workspace, accesses.wholeMask)
              .invoke(invoke);
      case Instruction.Invoke invoke -> services.invoke(invoke);
      case Instruction.Compute _, Instruction.Construct _ ->
          throw new IllegalArgumentException("these take the short way");
    }
  }

  /** Returns whether anything comes out of the construct. */
  private boolean construct(Instruction.Construct construct) {
    MachineStep.Label exit =
        new MachineStep.Label(values.fresh(Rewriter.types(construct.results())), false);
    exits[construct.label().id()] = exit;
    switch (construct) {
      case Instruction.If branch -> branch(branch);
      case Instruction.Block block -> region(block.body());
      case Instruction.Loop loop -> loop(loop);
      case Instruction.Where _ ->
          throw new IrException("machine code needs 'widen' with its option 'registers'");
    }
    if (exit.isReached()) {
      code.bind(exit);
      values.defineAll(construct.results(), exit.parameters());
    }
    return exit.isReached();
  }

  private void branch(Instruction.If branch) {
    boolean skipsThen = isBareJump(branch.otherwise());
    if (skipsThen || isBareJump(branch.then())) {
      Terminator.Jump jump =
          (Terminator.Jump) (skipsThen ? branch.otherwise() : branch.then()).end();
      Temp[] given = values.usual(jump.values());
      Condition condition = conditions.test(branch.condition());
      code.jump(skipsThen ? condition.negated() : condition, target(jump), given);
      region(skipsThen ? branch.then() : branch.otherwise());
      return;
    }
    MachineStep.Label otherwise = new MachineStep.Label(MachineStep.NONE, false);
    code.jump(conditions.test(branch.condition()).negated(), otherwise);
    region(branch.then());
    code.bind(otherwise);
    region(branch.otherwise());
  }

  private boolean isBareJump(Region region) {
    return region.instructions().isEmpty()
        && region.end() instanceof Terminator.Jump jump
        && !isReturn(jump);
  }

  private boolean isReturn(Terminator.Jump jump) {
    return jump.target().id() == function.label().id();
  }

  private MachineStep.Label target(Terminator.Jump jump) {
    return (jump instanceof Terminator.Exit ? exits : heads)[jump.target().id()];
  }

  private void loop(Instruction.Loop loop) {
    MachineStep.Label head =
        new MachineStep.Label(values.fresh(Rewriter.types(loop.parameters())), true);
    heads[loop.label().id()] = head;
    code.jump(null, head, values.usual(loop.operands()));
    code.bind(head);
    values.defineAll(loop.parameters(), head.parameters());
    region(loop.body());
    code.steps.add(new MachineStep.LoopEnd());
  }

  private static Routine callee(Instruction.Call call, Shared shared) {
    return write(shared.module.function(call.callee()), shared);
  }

  private void call(Instruction.Call call) {
    Routine callee = callee(call, shared);
    InRegisters arguments = hand(values.usual(call.operands()), callee.parameters());
    Temp[] results = values.fresh(Rewriter.types(call.results()));
    InRegisters arriving = new InRegisters();
    for (int i = 0; i < results.length; i++) {
      if (callee.results().get(i).slot() == null) {
        arriving.add(results[i], callee.results().get(i));
      }
    }
    code.steps.add(
        new MachineStep.Call(
            callee.address(),
            callee.clobbered(),
            arguments.temps(),
            arguments.registers(),
            arriving.temps(),
            arriving.registers()));
    for (int i = 0; i < results.length; i++) {
      Memory slot = callee.results().get(i).slot();
      results[i] = slot == null ? results[i] : code.load(results[i].kind, PendingAddress.at(slot));
    }
    values.defineAll(call.results(), results);
  }

  /** Stores the values whose ports are slots, and returns the others that are wanted. */
  private InRegisters hand(Temp[] given, List<? extends Routine.@Nullable Port> ports) {
    InRegisters passing = new InRegisters();
    for (int i = 0; i < given.length; i++) {
      Routine.Port port = ports.get(i);
      if (port != null && port.slot() != null) {
        code.store(PendingAddress.at(port.slot()), given[i]);
      } else if (port != null) {
        passing.add(given[i], port);
      }
    }
    return passing;
  }
}
