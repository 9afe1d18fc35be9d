package dev.chiaro.internal.runtime.scalar;

import static dev.chiaro.internal.runtime.scalar.MethodNames.FRAME;
import static dev.chiaro.internal.runtime.scalar.PrimitiveCode.kind;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the bytecode of one method: a function's own, or one of its parts. */
final class MethodWriter {
  private static final ClassDesc INTS = ConstantDescs.CD_int.arrayType();
  private static final ClassDesc FLOATS = ConstantDescs.CD_float.arrayType();
  private static final MethodTypeDesc TAKES_INT =
      MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_int);
  private static final ClassDesc CANCELLATION = ClassDesc.of(CancelFlag.class.getName());

  private final CodeBuilder code;
  private final FrameLayout layout;
  private final MethodNames methods;
  private final MethodNames.Convention own;
  private final MethodPlan plan;
  private final Map<Register, Integer> locals = new HashMap<>();

  /** The places that jumps can reach within this method, by {@link MethodPlan#code}. */
  private final Map<Integer, java.lang.classfile.Label> targets = new HashMap<>();

  private final int floats;
  private final int ints;

  MethodWriter(CodeBuilder code, FrameLayout layout, MethodNames methods, Function function) {
    this.code = code;
    this.layout = layout;
    this.methods = methods;
    this.own = methods.of(function.name());
    this.plan = own.plan();
    floats = code.allocateLocal(TypeKind.REFERENCE);
    ints = code.allocateLocal(TypeKind.REFERENCE);
    code.aload(0).getfield(FRAME, "floats", FLOATS).astore(floats);
    code.aload(0).getfield(FRAME, "ints", INTS).astore(ints);
  }

  void function(Function function) {
    for (int i = 0; i < function.parameters().size(); i++) {
      Register parameter = function.parameters().get(i).register();
      if (i < own.jvmParameters()) {
        code.loadLocal(kind(parameter.type()), i + 1);
      } else {
        loadCell(parameter.type(), own.parameterCells() + i);
      }
      pop(parameter);
    }
    java.lang.classfile.Label end = target(new Terminator.Exit(function.label(), List.of()));
    region(function.body());
    code.labelBinding(end).return_(TypeKind.from(own.method().type().returnType()));
  }

  void part(MethodPlan.Part part) {
    items(part.items());
    code.iconst_0().ireturn();
  }

  private void region(Region region) {
    items(plan.items(region));
    if (region.end() instanceof Terminator.Jump jump) {
      jump(jump);
    } else {
      code.aconst_null().athrow();
    }
  }

  private void items(List<MethodPlan.Item> items) {
    for (MethodPlan.Item item : items) {
      if (item instanceof MethodPlan.Inline inline) {
        instruction(inline.instruction());
      } else {
        callPart((MethodPlan.Part) item);
      }
    }
  }

  private void callPart(MethodPlan.Part part) {
    code.aload(0);
    methods.of(part).call(code);
    if (part.escapes().isEmpty()) {
      code.pop();
      return;
    }
    int outcome = code.allocateLocal(TypeKind.INT);
    java.lang.classfile.Label next = code.newLabel();
    code.istore(outcome).iload(outcome).ifeq(next);
    boolean passesOn = false;
    for (int escape : part.escapes()) {
      java.lang.classfile.Label target = targets.get(escape);
      if (target != null) {
        code.iload(outcome).loadConstant(escape).if_icmpeq(target);
      }
      passesOn |= target == null;
    }
    if (passesOn) {
      code.iload(outcome).ireturn();
    } else {
      code.aconst_null().athrow();
    }
    code.labelBinding(next);
  }

  private void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> {
        compute.operands().forEach(this::push);
        PrimitiveCode.emit(code, compute);
        pop(compute.result());
      }
      case Instruction.Gep gep -> gep(gep);
      case Instruction.Load load -> {
        element(load);
        code.arrayLoad(kind(load.element()));
        pop(load.result());
      }
      case Instruction.Store store -> {
        element(store);
        push(store.value());
        code.arrayStore(kind(store.element()));
      }
      case Instruction.Call call -> call(call);
      case Instruction.Invoke invoke -> invoke(invoke);
      case Instruction.Construct construct -> construct(construct);
      case Instruction.Gather _, Instruction.Scatter _ ->
          throw new IrException("the scalar back end cannot gather or scatter");
    }
  }

  private void construct(Instruction.Construct construct) {
    java.lang.classfile.Label end = target(new Terminator.Exit(construct.label(), List.of()));
    if (construct instanceof Instruction.If branch) {
      java.lang.classfile.Label otherwise = code.newLabel();
      push(branch.condition());
      code.ifeq(otherwise);
      region(branch.then());
      code.labelBinding(otherwise);
    } else if (construct instanceof Instruction.Loop loop) {
      move(loop.operands(), loop.parameters());
      code.labelBinding(target(new Terminator.Repeat(loop.label(), List.of())));
      code.aload(0).getfield(FRAME, "cancellation", CANCELLATION);
      code.invokevirtual(CANCELLATION, "check", ConstantDescs.MTD_void);
    }
    region(construct.regions().getLast());
    code.labelBinding(end);
  }

  private java.lang.classfile.Label target(Terminator.Jump jump) {
    return targets.computeIfAbsent(MethodPlan.code(jump), _ -> code.newLabel());
  }

  private void jump(Terminator.Jump jump) {
    List<Register> receivers = plan.receivers(jump);
    if (receivers != null) {
      move(jump.values(), receivers);
    } else if (own.returnsValue()) {
      push(jump.values().getFirst());
    } else {
      for (int i = 0; i < jump.values().size(); i++) {
        push(jump.values().get(i));
        storeCell(jump.values().get(i).type(), own.resultCells() + i);
      }
    }
    java.lang.classfile.Label target = targets.get(MethodPlan.code(jump));
    if (target != null) {
      code.goto_(target);
    } else {
      code.loadConstant(MethodPlan.code(jump)).ireturn();
    }
  }

  /** All values are read before any register is written, as they may be the same. */
  private void move(List<IrValue> values, List<Register> registers) {
    values.forEach(this::push);
    registers.reversed().forEach(this::pop);
  }

  private void gep(Instruction.Gep gep) {
    if (Address.of(gep.result()).exact()) {
      return;
    }
    push(gep.base());
    if (gep.aggregate() instanceof Type.Array array) {
      push(gep.index());
      code.loadConstant(array.element().cells()).imul();
    } else {
      code.loadConstant(gep.aggregate().offset(((Constant) gep.index()).bits()));
    }
    code.iadd();
    pop(gep.result());
  }

  /** Pushes the array and the index of an access. */
  private void element(Instruction.Access access) {
    boolean isFloat = access.element() == Type.Scalar.FLOAT;
    Space space = Address.of(access.pointer()).space();
    if (!space.isInterface()) {
      code.aload(isFloat ? floats : ints);
      push(access.pointer());
      return;
    }
    code.aload(0)
        .getfield(
            FRAME, isFloat ? "floatColumns" : "intColumns", (isFloat ? FLOATS : INTS).arrayType());
    push(access.pointer());
    code.aaload();
    if (space == Space.UNIFORM) {
      code.iconst_0();
    } else {
      code.aload(0).getfield(FRAME, "point", ConstantDescs.CD_int);
    }
  }

  private void call(Instruction.Call call) {
    MethodNames.Convention callee = methods.of(call.callee());
    code.aload(0);
    for (int i = 0; i < call.operands().size(); i++) {
      push(call.operands().get(i));
      if (i >= callee.jvmParameters()) {
        storeCell(call.operands().get(i).type(), callee.parameterCells() + i);
      }
    }
    callee.method().call(code);
    for (int i = 0; i < call.results().size(); i++) {
      if (!callee.returnsValue()) {
        loadCell(call.results().get(i).type(), callee.resultCells() + i);
      }
      pop(call.results().get(i));
    }
  }

  private void invoke(Instruction.Invoke invoke) {
    if (BulkCall.isNeededFor(invoke)) {
      code.aload(0)
          .loadConstant(layout.add(new BulkCall(invoke, layout.index(invoke.extern()), plan)));
      code.invokevirtual(FRAME, "invokeInBulk", TAKES_INT);
      return;
    }
    for (int i = 0; i < invoke.arguments().size(); i++) {
      code.aload(0).getfield(FRAME, "arguments", INTS).loadConstant(i);
      push(invoke.arguments().get(i));
      if (invoke.arguments().get(i).type() == Type.Scalar.FLOAT) {
        PrimitiveCode.toBits(code);
      }
      code.iastore();
    }
    code.aload(0).loadConstant(layout.index(invoke.extern()));
    code.invokevirtual(FRAME, "invoke", TAKES_INT);
    for (int i = 0; i < invoke.results().size(); i++) {
      code.aload(0).getfield(FRAME, "results", INTS).loadConstant(i).iaload();
      if (invoke.results().get(i).type() == Type.Scalar.FLOAT) {
        PrimitiveCode.fromBits(code);
      }
      pop(invoke.results().get(i));
    }
  }

  private void push(IrValue value) {
    if (value instanceof Constant constant) {
      if (constant.type() == Type.Scalar.FLOAT && !Float.isNaN(constant.asFloat())) {
        code.loadConstant(constant.asFloat());
        return;
      }
      code.loadConstant(constant.bits());
      if (constant.type() == Type.Scalar.FLOAT) {
        // A float in the constant pool would lose a NaN's payload, so the bits are loaded as an
        // int.
        PrimitiveCode.fromBits(code);
      }
    } else if (value.type() instanceof Type.Pointer && Address.of(value).exact()) {
      Address address = Address.of(value);
      code.loadConstant(layout.base((Root) address.base()) + address.cell());
    } else if (plan.cell((Register) value) >= 0) {
      loadCell(value.type(), plan.cell((Register) value));
    } else {
      code.loadLocal(kind(value.type()), local((Register) value));
    }
  }

  private void pop(Register register) {
    if (plan.cell(register) >= 0) {
      storeCell(register.type(), plan.cell(register));
    } else {
      code.storeLocal(kind(register.type()), local(register));
    }
  }

  private int local(Register register) {
    return locals.computeIfAbsent(register, _ -> code.allocateLocal(kind(register.type())));
  }

  private void loadCell(Type type, int cell) {
    code.aload(type == Type.Scalar.FLOAT ? floats : ints).loadConstant(cell).arrayLoad(kind(type));
  }

  private void storeCell(Type type, int cell) {
    code.aload(type == Type.Scalar.FLOAT ? floats : ints)
        .swap()
        .loadConstant(cell)
        .swap()
        .arrayStore(kind(type));
  }
}
