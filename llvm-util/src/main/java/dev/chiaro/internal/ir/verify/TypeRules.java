package dev.chiaro.internal.ir.verify;

import static dev.chiaro.internal.ir.verify.Violation.hasLanes;
import static dev.chiaro.internal.ir.verify.Violation.require;
import static dev.chiaro.internal.ir.verify.Violation.requireType;
import static dev.chiaro.internal.ir.verify.Violation.requireTypes;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.build.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks the types in one function's instructions. The layout behind a pointer is traced from its
 * root, so the checks are the same in both pointer modes.
 */
final class TypeRules {
  private final IrModule module;
  private final Map<IrValue, Type> layouts = new HashMap<>();

  TypeRules(IrModule module) {
    this.module = module;
  }

  void parameter(Function.Parameter parameter) {
    Function.Attribute attribute = parameter.attribute();
    Type type = parameter.register().type();
    if (attribute == null) {
      require(hasLanes(type), "a parameter of type " + type + " needs byval or sret");
      return;
    }
    Verifier.layout(attribute.layout());
    requireType(
        "the parameter", type, module.pointers().pointerTo(attribute.layout(), Space.LOCAL));
    layouts.put(parameter.register(), attribute.layout());
  }

  void check(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> compute(compute);
      case Instruction.Gep gep -> gep(gep);
      case Instruction.Load load -> {
        access(load, layout(load.pointer()));
        requireType("the result", load.result().type(), load.element());
      }
      case Instruction.Store store -> {
        access(store, layout(store.pointer()));
        requireType("the value", store.value().type(), store.element());
        if (store.mask() != null) {
          requireType("the element", store.element(), widened(store.element(), store.mask()));
        }
      }
      case Instruction.Gather gather -> {
        indexed(gather, gather.index(), gather.mask());
        requireType("the result", gather.result().type(), widened(gather.element(), gather.mask()));
      }
      case Instruction.Scatter scatter -> {
        indexed(scatter, scatter.index(), scatter.mask());
        requireType("the element", scatter.element(), widened(scatter.element(), scatter.mask()));
        requireType("the value", scatter.value().type(), scatter.element());
      }
      case Instruction.Call call -> call(call);
      case Instruction.Invoke invoke -> invoke(invoke);
      case Instruction.If branch ->
          requireType("the condition", branch.condition().type(), Scalar.BOOL);
      case Instruction.Loop loop ->
          requireTypes("initial value", loop.operands(), Rewriter.types(loop.parameters()));
      case Instruction.Where where -> maskLanes(where.mask());
      case Instruction.Block _ -> {}
    }
  }

  private static void compute(Instruction.Compute compute) {
    Primitive primitive = compute.primitive();
    List<IrValue> operands = compute.operands();
    require(
        operands.size() == primitive.arity(),
        "'" + primitive + "' takes " + primitive.arity() + " operands");
    Type result = compute.result().type();
    IrValue first = operands.getFirst();
    for (IrValue operand : operands) {
      require(hasLanes(operand.type()), "'" + primitive + "' cannot take a pointer");
    }
    require(hasLanes(result), "'" + primitive + "' cannot give " + result);
    Type wanted =
        switch (primitive) {
          case SPLAT -> {
            requireType("the operand", first.type(), Type.scalarOf(first.type()));
            yield new Type.Wide(Type.scalarOf(first.type()), lanes(result));
          }
          case TOMASK -> {
            requireType("the operand", first.type(), new Type.Wide(Scalar.BOOL, lanes(result)));
            yield new Type.Mask(lanes(result));
          }
          case FROMMASK -> new Type.Wide(Scalar.BOOL, maskLanes(first));
          case FIRST -> {
            require(first.type() instanceof Type.Wide, "'first' takes a wide value");
            yield Type.scalarOf(first.type());
          }
          case ANY -> {
            maskLanes(first);
            yield Scalar.BOOL;
          }
          default -> {
            List<Type> types = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
              Scalar fixed = primitive.operand(i);
              Scalar scalar = fixed != null ? fixed : Type.scalarOf(result);
              types.add(result instanceof Scalar ? scalar : new Type.Wide(scalar, lanes(result)));
            }
            requireTypes("operand", operands, types);
            yield primitive.resultType(operands);
          }
        };
    requireType("the result", result, wanted);
  }

  private void gep(Instruction.Gep gep) {
    Type.Aggregate aggregate = gep.aggregate();
    requireType("the memory", layout(gep.base()), aggregate);
    requireType("the index", gep.index().type(), Scalar.INT);
    int index = gep.index() instanceof Constant constant ? constant.bits() : -1;
    require(
        aggregate instanceof Type.Array || (index >= 0 && index < aggregate.length()),
        "a struct's index must be a constant in range");
    Type member = aggregate.member(index);
    requireType(
        "the result", gep.result().type(), module.pointers().pointerTo(member, space(gep.base())));
    layouts.put(gep.result(), member);
  }

  private static void access(Instruction.Access access, Type layout) {
    requireType("the memory", layout, access.element());
    require(hasLanes(layout), "an aggregate is accessed member by member");
    Space space = space(access.pointer());
    require(
        !(access instanceof Instruction.Write && space.isReadOnly()),
        "wrong address space: " + space + " memory is read-only");
  }

  private void indexed(Instruction.Access access, IrValue index, IrValue mask) {
    if (!(layout(access.pointer()) instanceof Type.Array array)) {
      throw new Violation("the memory is " + layout(access.pointer()) + ", not an array");
    }
    access(access, array.element());
    requireType("the index", index.type(), widened(Scalar.INT, mask));
    if (access.element() instanceof Type.Wide) {
      requireType("the element", access.element(), widened(access.element(), mask));
    }
  }

  private void call(Instruction.Call call) {
    require(module.has(call.callee()), "unknown function '@" + call.callee() + "'");
    Function callee = module.function(call.callee());
    require(callee.kind() != Function.Kind.ENTRY, "only the host calls the entry function");
    List<Type> types = new ArrayList<>();
    callee.parameters().forEach(parameter -> types.add(parameter.register().type()));
    requireTypes("argument", call.operands(), types);
    for (int i = 0; i < types.size(); i++) {
      Function.Attribute attribute = callee.parameters().get(i).attribute();
      if (attribute != null) {
        requireType(
            "the memory of argument " + (i + 1),
            layout(call.operands().get(i)),
            attribute.layout());
      }
    }
    requireTypes("result", call.results(), callee.results());
  }

  private static void invoke(Instruction.Invoke invoke) {
    IrValue mask = invoke.mask();
    List<Type> parameters = new ArrayList<>(invoke.extern().parameters());
    List<Type> results = new ArrayList<>(invoke.extern().results());
    if (mask != null) {
      maskLanes(mask);
      for (int i = 0; i < Math.min(parameters.size(), invoke.arguments().size()); i++) {
        if (invoke.arguments().get(i).type() instanceof Type.Wide) {
          parameters.set(i, widened(parameters.get(i), mask));
        }
      }
      results.replaceAll(result -> widened(result, mask));
    }
    requireTypes("argument", invoke.arguments(), parameters);
    requireTypes("result", invoke.results(), results);
  }

  private Type layout(IrValue pointer) {
    Type layout = pointer instanceof Root root ? root.layout() : layouts.get(pointer);
    if (layout == null) {
      throw new Violation("the address is " + pointer.type() + ", not a pointer");
    }
    return layout;
  }

  private static Space space(IrValue pointer) {
    return ((Type.Pointer) pointer.type()).space();
  }

  private static Type widened(Type type, IrValue mask) {
    return new Type.Wide(Type.scalarOf(type), maskLanes(mask));
  }

  private static int maskLanes(IrValue mask) {
    int lanes = hasLanes(mask.type()) && !(mask.type() instanceof Scalar) ? lanes(mask.type()) : 1;
    requireType("the mask", mask.type(), new Type.Mask(lanes));
    return lanes;
  }

  private static int lanes(Type type) {
    return switch (type) {
      case Type.Wide wide -> wide.lanes();
      case Type.Mask mask -> mask.lanes();
      default -> throw new Violation("the result is " + type + ": uniform is not wide");
    };
  }
}
