package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Terminator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Walks scalar IR, and so defines what it means. Subclasses supply all that lies outside a call:
 * the interpreter its host, and constant folding a refusal.
 */
public abstract class Evaluator {
  private final IrModule module;
  private final Map<Root, int[]> locals = new HashMap<>();

  protected Evaluator(IrModule module) {
    this.module = module;
  }

  /** Reads a cell of a root that is neither constant nor local. */
  protected abstract int load(Root root, int cell);

  /** Writes a cell of a root that is not local. */
  protected abstract void store(Root root, int cell, int bits);

  protected abstract void invoke(Extern extern, int[] arguments, int[] results);

  /** Whether this call of a {@code once} function is the first for the point. */
  protected abstract boolean isFirstCall(Function function);

  protected abstract void onRepeat();

  /** Meets a derivative marker, whose own value is that of a constant function. */
  protected abstract void onMarker(Primitive marker, int second, int third);

  /** Calls a function that takes no pointers, with and for raw bits. */
  public final int[] call(Function function, int[] arguments) {
    Activation activation = new Activation(function);
    for (int i = 0; i < arguments.length; i++) {
      activation.registers[function.parameters().get(i).register().id()] = arguments[i];
    }
    return activation.run();
  }

  /** A register holds raw bits, or for a pointer the cell that it addresses. */
  private final class Activation {
    private final Function function;
    private final int[] registers;
    private final Map<IrValue, int[]> pointees = new HashMap<>();

    Activation(Function function) {
      this.function = function;
      registers = new int[function.idCount()];
    }

    int[] run() {
      return values(region(function.body()).values());
    }

    private Terminator.Jump region(Region region) {
      for (Instruction instruction : region.instructions()) {
        if (instruction instanceof Instruction.Compute compute) {
          compute(compute);
        } else if (instruction instanceof Instruction.Construct construct) {
          Terminator.Jump jump = construct(construct);
          if (jump.target().id() != construct.label().id()) {
            return jump;
          }
          assign(construct.results(), values(jump.values()));
        } else {
          step(instruction);
        }
      }
      return (Terminator.Jump) region.end();
    }

    private Terminator.Jump construct(Instruction.Construct construct) {
      return switch (construct) {
        case Instruction.If branch ->
            region(value(branch.condition()) != 0 ? branch.then() : branch.otherwise());
        case Instruction.Block block -> region(block.body());
        case Instruction.Loop loop -> loop(loop);
        case Instruction.Where _ -> throw wide();
      };
    }

    private Terminator.Jump loop(Instruction.Loop loop) {
      assign(loop.parameters(), values(loop.operands()));
      while (true) {
        Terminator.Jump jump = region(loop.body());
        if (jump instanceof Terminator.Exit || jump.target().id() != loop.label().id()) {
          return jump;
        }
        onRepeat();
        assign(loop.parameters(), values(jump.values()));
      }
    }

    private void compute(Instruction.Compute compute) {
      List<IrValue> operands = compute.operands();
      Primitive primitive = compute.primitive();
      int b = operands.size() > 1 ? value(operands.get(1)) : 0;
      int c = operands.size() > 2 ? value(operands.get(2)) : 0;
      if (primitive.isDerivativeMarker()) {
        onMarker(primitive, b, c);
      } else if (primitive.isLaneOperation()) {
        throw wide();
      }
      registers[compute.result().id()] = primitive.evaluate(value(operands.getFirst()), b, c);
    }

    private void step(Instruction instruction) {
      switch (instruction) {
        case Instruction.Gep gep ->
            registers[gep.result().id()] =
                value(gep.base()) + gep.aggregate().offset(value(gep.index()));
        case Instruction.Load load -> registers[load.result().id()] = read(load.pointer(), 0);
        case Instruction.Store store -> write(store.pointer(), 0, value(store.value()));
        case Instruction.Call call -> call(call);
        case Instruction.Invoke call -> {
          int[] results = new int[call.results().size()];
          invoke(call.extern(), values(call.arguments()), results);
          assign(call.results(), results);
        }
        default -> throw wide();
      }
    }

    private void call(Instruction.Call call) {
      Function callee = module.function(call.callee());
      if (callee.kind() == Function.Kind.ONCE && !isFirstCall(callee)) {
        return;
      }
      Activation inner = new Activation(callee);
      for (int i = 0; i < call.operands().size(); i++) {
        Function.Parameter parameter = callee.parameters().get(i);
        Function.Attribute attribute = parameter.attribute();
        if (attribute == null) {
          inner.registers[parameter.register().id()] = value(call.operands().get(i));
          continue;
        }
        int[] copy = new int[attribute.layout().cells()];
        if (attribute.passing() == Function.Passing.BYVAL) {
          for (int cell = 0; cell < copy.length; cell++) {
            copy[cell] = read(call.operands().get(i), cell);
          }
        }
        inner.pointees.put(parameter.register(), copy);
      }
      assign(call.results(), inner.run());
      for (int i = 0; i < call.operands().size(); i++) {
        Function.Parameter parameter = callee.parameters().get(i);
        Function.Attribute attribute = parameter.attribute();
        if (attribute != null && attribute.passing() == Function.Passing.SRET) {
          int[] result = inner.memory(parameter.register());
          for (int cell = 0; cell < result.length; cell++) {
            write(call.operands().get(i), cell, result[cell]);
          }
        }
      }
    }

    private int read(IrValue pointer, int offset) {
      Address address = Address.of(pointer);
      int cell = value(pointer) + offset;
      return switch (address.space()) {
        case LOCAL -> memory(address.base())[cell];
        case CONSTANT -> ((Root) address.base()).contents().get(cell).bits();
        default -> load((Root) address.base(), cell);
      };
    }

    private void write(IrValue pointer, int offset, int bits) {
      Address address = Address.of(pointer);
      int cell = value(pointer) + offset;
      switch (address.space()) {
        case LOCAL -> memory(address.base())[cell] = bits;
        default -> store((Root) address.base(), cell, bits);
      }
    }

    private int[] memory(IrValue base) {
      return base instanceof Root root
          ? locals.computeIfAbsent(root, _ -> new int[root.layout().cells()])
          : Objects.requireNonNull(pointees.get(base));
    }

    private int value(IrValue value) {
      if (value instanceof Register register) {
        return registers[register.id()];
      }
      return value instanceof Constant constant ? constant.bits() : 0;
    }

    private int[] values(List<IrValue> values) {
      int[] bits = new int[values.size()];
      for (int i = 0; i < bits.length; i++) {
        bits[i] = value(values.get(i));
      }
      return bits;
    }

    private void assign(List<Register> targets, int[] bits) {
      for (int i = 0; i < bits.length; i++) {
        registers[targets.get(i).id()] = bits[i];
      }
    }

    private IrException wide() {
      return new IrException("'" + function.name() + "' is wide, and only scalar IR is evaluated");
    }
  }
}
