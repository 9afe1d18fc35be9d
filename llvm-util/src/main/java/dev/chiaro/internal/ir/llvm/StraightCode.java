package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The straight-line half of printing a function: values, memory and calls. */
abstract class StraightCode {
  final LlvmUnit unit;
  final LlvmText code;
  private final MaskedAccesses masked;
  private final Map<Register, LlvmOperand> values = new HashMap<>();
  private final Map<IrValue, LlvmPointer> pointers = new HashMap<>();

  StraightCode(LlvmUnit unit) {
    this.unit = unit;
    this.code = new LlvmText(unit);
    this.masked = new MaskedAccesses(code);
  }

  /** Leaves the function if the host has cancelled. */
  abstract void checkCancellation();

  final void straight(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute ->
          values.put(
              compute.result(),
              new LlvmPrimitives(code, compute.result().type())
                  .print(compute, values(compute.operands())));
      case Instruction.Gep gep -> {
        int index = gep.index() instanceof Constant constant ? constant.bits() : 0;
        String member = LlvmTypes.memory(gep.aggregate().member(index));
        pointers.put(
            gep.result(),
            code.gep(pointer(gep.base()), member, LlvmOperand.of(0), value(gep.index())));
      }
      case Instruction.Load load ->
          values.put(load.result(), code.load(load.element(), pointer(load.pointer())));
      case Instruction.Store store -> store(store);
      case Instruction.Gather gather ->
          values.put(
              gather.result(),
              masked.gather(
                  gather.result().type(),
                  gather.element(),
                  pointer(gather.pointer()),
                  value(gather.index()),
                  value(gather.mask())));
      case Instruction.Scatter scatter ->
          masked.scatter(
              scatter.element(),
              pointer(scatter.pointer()),
              value(scatter.index()),
              value(scatter.value()),
              value(scatter.mask()));
      case Instruction.Invoke invoke -> {
        ServiceCall call = new ServiceCall(code, invoke, values(invoke.arguments()));
        IrValue mask = invoke.mask();
        bind(
            invoke.results(), mask == null ? call.once() : call.forLanes(mask.type(), value(mask)));
      }
      case Instruction.Call call -> call(call);
      case Instruction.Construct _ -> throw new IllegalArgumentException("a construct");
    }
  }

  private void store(Instruction.Store store) {
    LlvmPointer pointer = pointer(store.pointer());
    LlvmOperand value = value(store.value());
    if (store.mask() == null) {
      code.store(store.element(), pointer, value);
    } else if (Address.of(store.pointer()).space().isScratch()) {
      masked.blend(store.element(), pointer, value, value(store.mask()));
    } else {
      masked.store(store.element(), pointer, value, value(store.mask()));
    }
  }

  private void call(Instruction.Call call) {
    LlvmUnit.Definition callee = Objects.requireNonNull(unit.definitions.get(call.callee()));
    List<LlvmOperand> arguments = new ArrayList<>();
    Map<LlvmPointer, LlvmPointer> copiesBack = new LinkedHashMap<>();
    for (int i = 0; i < call.operands().size(); i++) {
      IrValue argument = call.operands().get(i);
      Function.Attribute attribute = callee.function().parameters().get(i).attribute();
      if (attribute == null) {
        arguments.add(value(argument));
      } else if (attribute.passing() == Function.Passing.BYVAL || i == callee.resultPointer()) {
        arguments.add(unit.operand(pointer(argument)));
      } else {
        // Two results may go to the same memory, and the later one must win.
        LlvmPointer temporary = code.allocate(attribute.layout());
        copiesBack.put(temporary, pointer(argument));
        arguments.add(unit.operand(temporary));
      }
    }
    code.hidden.addAll(callee.hidden());
    LlvmOperand result =
        code.call(resultType(callee.function()), callee.symbol(), arguments(callee, arguments));
    copiesBack.forEach(
        (from, to) -> {
          String load = "load " + from.pointee() + ", " + unit.operand(from);
          code.line("store " + code.value(from.pointee(), load) + ", " + unit.operand(to));
        });
    for (int i = 0; i < call.results().size(); i++) {
      Register target = call.results().get(i);
      values.put(
          target,
          call.results().size() == 1
              ? result
              : code.value(LlvmTypes.value(target.type()), "extractvalue " + result + ", " + i));
    }
    if (callee.hidden().contains(HiddenParameter.CONTEXT)) {
      checkCancellation();
    }
  }

  /** The list of a call's arguments or a function's parameters: sret, the rest, the hidden ones. */
  final String arguments(LlvmUnit.Definition callee, List<LlvmOperand> operands) {
    List<String> list = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      LlvmOperand operand = operands.get(i);
      Function.Attribute attribute = callee.function().parameters().get(i).attribute();
      boolean isResult = i == callee.resultPointer();
      String marks =
          attribute != null && (isResult || attribute.passing() == Function.Passing.BYVAL)
              ? " %s(%s) align %s "
                  .formatted(
                      attribute.passing(),
                      LlvmTypes.memory(attribute.layout()),
                      LlvmTypes.alignment(attribute.layout()))
              : " ";
      list.add(isResult ? 0 : list.size(), operand.type() + marks + operand.name());
    }
    callee.hidden().forEach(hidden -> list.add(unit.operand(hidden).toString()));
    return String.join(", ", list);
  }

  static String resultType(Function function) {
    List<String> types = function.results().stream().map(LlvmTypes::value).toList();
    return types.isEmpty()
        ? "void"
        : types.size() == 1 ? types.getFirst() : LlvmTypes.struct(types);
  }

  final LlvmOperand parameter(Function.Parameter parameter) {
    Function.Attribute attribute = parameter.attribute();
    if (attribute == null) {
      return define(parameter.register());
    }
    String pointee = LlvmTypes.memory(attribute.layout());
    LlvmPointer pointer =
        new LlvmPointer(code.register(pointee).name(), pointee, unit.target.stack);
    pointers.put(parameter.register(), pointer);
    return unit.operand(pointer);
  }

  /** Names a register that a phi or the function's heading defines. */
  final LlvmOperand define(Register register) {
    LlvmOperand operand = code.register(LlvmTypes.value(register.type()));
    values.put(register, operand);
    return operand;
  }

  final void bind(List<Register> registers, List<LlvmOperand> operands) {
    for (int i = 0; i < registers.size(); i++) {
      values.put(registers.get(i), operands.get(i));
    }
  }

  final LlvmOperand value(IrValue value) {
    return value instanceof Constant constant
        ? unit.constant(constant)
        : Objects.requireNonNull(values.get((Register) value));
  }

  final List<LlvmOperand> values(List<IrValue> operands) {
    return operands.stream().map(this::value).toList();
  }

  private LlvmPointer pointer(IrValue value) {
    return pointers.computeIfAbsent(value, root -> place((Root) root));
  }

  private LlvmPointer place(Root root) {
    Placement.Member member = unit.placement.member(root);
    if (member != null) {
      return code.inPrologue(() -> code.member(member));
    }
    return root.space() == Space.CONSTANT ? unit.table(root) : code.allocate(root.layout());
  }
}
