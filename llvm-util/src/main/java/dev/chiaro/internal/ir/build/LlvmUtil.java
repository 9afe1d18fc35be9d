package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds one function, folding as it goes: any {@code op} may return a constant or an earlier
 * value. Every memory operation takes its element type, directly or in a {@link TypedPointer}.
 */
public final class LlvmUtil extends RegionBuilder {
  private final IrModule module;
  private final @Nullable Linker pureServices;
  private final Simplifier simplifier = new Simplifier(this);
  private final List<Function.Parameter> parameters = new ArrayList<>();
  private @Nullable String originFile;
  private int originLine;

  /** A builder that leaves all calls of externals to run time. */
  public LlvmUtil(IrModule module) {
    this(module, null);
  }

  /** A builder that uses {@code pureServices} to fold pure externals with constant arguments. */
  public LlvmUtil(IrModule module, @Nullable Linker pureServices) {
    this.module = module;
    this.pureServices = pureServices;
  }

  /** Sets the {@link Extern#origin} of the calls that are built from now on. */
  public void setOrigin(String file, int line) {
    originFile = file;
    originLine = line;
  }

  public IrModule module() {
    return module;
  }

  /** Adds a parameter. Parameters are added before any construct. */
  public IrValue parameter(Type type) {
    Register register = register(type);
    parameters.add(new Function.Parameter(register, null));
    return register;
  }

  /** Adds a pointer parameter, for a struct return or a by-value aggregate. */
  public TypedPointer parameter(Function.Attribute attribute) {
    Register register = register(module.pointers().pointerTo(attribute.layout(), Space.LOCAL));
    parameters.add(new Function.Parameter(register, attribute));
    return new TypedPointer(register, attribute.layout());
  }

  /** The function built so far, which returns nothing if its end is reachable. */
  public Function finish(String name, Function.Kind kind, List<Type> results) {
    return new Function(
        name,
        kind,
        List.copyOf(parameters),
        List.copyOf(results),
        functionLabel(),
        functionBody(),
        idCount());
  }

  public void opReturn(List<IrValue> values) {
    opExit(functionLabel(), values);
  }

  public IrValue op(Primitive primitive, IrValue a) {
    return op(primitive, List.of(a));
  }

  public IrValue op(Primitive primitive, IrValue a, IrValue b) {
    return op(primitive, List.of(a, b));
  }

  public IrValue op(Primitive primitive, IrValue a, IrValue b, IrValue c) {
    return op(primitive, List.of(a, b, c));
  }

  /** Any primitive but the lane operations. */
  public IrValue op(Primitive primitive, List<IrValue> operands) {
    Type type = primitive.resultType(operands);
    IrValue simpler = type instanceof Type.Scalar ? simplifier.simplify(primitive, operands) : null;
    return simpler != null ? simpler : compute(type, primitive, operands);
  }

  public IrValue opSplat(IrValue scalar, int lanes) {
    Type type = new Type.Wide((Type.Scalar) scalar.type(), lanes);
    return compute(type, Primitive.SPLAT, List.of(scalar));
  }

  public IrValue opToMask(IrValue wideBool) {
    Type type = new Type.Mask(((Type.Wide) wideBool.type()).lanes());
    return compute(type, Primitive.TOMASK, List.of(wideBool));
  }

  public IrValue opFromMask(IrValue mask) {
    Type type = new Type.Wide(Type.Scalar.BOOL, ((Type.Mask) mask.type()).lanes());
    return compute(type, Primitive.FROMMASK, List.of(mask));
  }

  public IrValue opFirst(IrValue wide) {
    return compute(Type.scalarOf(wide.type()), Primitive.FIRST, List.of(wide));
  }

  public IrValue opAny(IrValue mask) {
    return compute(Type.Scalar.BOOL, Primitive.ANY, List.of(mask));
  }

  /** The address of a member of the aggregate at {@code base}. The index must be in range. */
  public IrValue gep(Type.Aggregate aggregate, IrValue base, IrValue index) {
    Space space = ((Type.Pointer) base.type()).space();
    Register result = register(module.pointers().pointerTo(member(aggregate, index), space));
    Instruction.Gep gep = new Instruction.Gep(result, aggregate, base, index);
    result.define(gep);
    append(gep);
    return result;
  }

  public TypedPointer gep(TypedPointer base, IrValue index) {
    Type.Aggregate aggregate = (Type.Aggregate) base.element();
    return new TypedPointer(gep(aggregate, base.pointer(), index), member(aggregate, index));
  }

  /** The address of one cell of an aggregate of any depth. */
  public TypedPointer gepCell(TypedPointer base, int cell) {
    if (!(base.element() instanceof Type.Aggregate aggregate)) {
      return base;
    }
    int index = aggregate instanceof Type.Array array ? cell / array.element().cells() : 0;
    while (aggregate.offset(index + 1) <= cell) {
      index++;
    }
    return gepCell(gep(base, Constant.of(index)), cell - aggregate.offset(index));
  }

  public IrValue opLoad(Type element, IrValue pointer) {
    Address address = Address.of(pointer);
    if (address.exact() && address.base() instanceof Root root && root.space() == Space.CONSTANT) {
      return root.contents().get(address.cell());
    }
    Register result = register(element);
    append(new Instruction.Load(result, element, pointer));
    return result;
  }

  public IrValue opLoad(TypedPointer pointer) {
    return opLoad(pointer.element(), pointer.pointer());
  }

  public void opStore(Type element, IrValue pointer, IrValue value) {
    opStore(element, pointer, value, null);
  }

  public void opStore(TypedPointer pointer, IrValue value) {
    opStore(pointer.element(), pointer.pointer(), value, null);
  }

  /** Stores the mask's lanes of a wide value, or without a mask all of any value. */
  public void opStore(Type element, IrValue pointer, IrValue value, @Nullable IrValue mask) {
    append(new Instruction.Store(element, pointer, value, mask));
  }

  /** Reads the array of {@code element} at {@code pointer}, each lane at its own index. */
  public IrValue opGather(Type element, IrValue pointer, IrValue index, IrValue mask) {
    Type type = new Type.Wide(Type.scalarOf(element), ((Type.Mask) mask.type()).lanes());
    Register result = register(type);
    append(new Instruction.Gather(result, element, pointer, index, mask));
    return result;
  }

  /** Writes the array of {@code element} at {@code pointer}, each lane at its own index. */
  public void opScatter(Type element, IrValue pointer, IrValue index, IrValue value, IrValue mask) {
    append(new Instruction.Scatter(element, pointer, index, value, mask));
  }

  /** Calls a function, which the module must hold already. */
  public List<IrValue> opCall(Function callee, List<IrValue> arguments) {
    List<IrValue> folded =
        isReachable() ? CallFolder.fold(module, pureServices, callee, arguments) : null;
    if (folded != null) {
      return folded;
    }
    List<Register> results = new ArrayList<>(callee.results().size());
    for (Type type : callee.results()) {
      results.add(register(type));
    }
    append(new Instruction.Call(results, callee.name(), List.copyOf(arguments)));
    return List.copyOf(results);
  }

  /** Builds a copy of a function's body here. The module must hold the functions that it calls. */
  public List<IrValue> opInline(Function callee, List<IrValue> arguments) {
    return new Rewriter(callee, this).inline(arguments);
  }

  public List<IrValue> opInvoke(Extern extern, List<IrValue> arguments) {
    return opInvoke(extern, arguments, null);
  }

  /** Calls a service for each lane of the mask, or without a mask once. */
  public List<IrValue> opInvoke(Extern extern, List<IrValue> arguments, @Nullable IrValue mask) {
    List<IrValue> folded =
        mask == null && isReachable() ? CallFolder.fold(pureServices, extern, arguments) : null;
    if (folded != null) {
      return folded;
    }
    List<Register> results = new ArrayList<>(extern.results().size());
    for (Type.Scalar type : extern.results()) {
      results.add(
          register(mask == null ? type : new Type.Wide(type, ((Type.Mask) mask.type()).lanes())));
    }
    Extern placed = originFile == null ? extern : extern.from(originFile + ":" + originLine);
    append(new Instruction.Invoke(results, placed, List.copyOf(arguments), mask));
    return List.copyOf(results);
  }

  /** Appends a primitive as it is. */
  IrValue compute(Type type, Primitive primitive, List<IrValue> operands) {
    Register result = register(type);
    Instruction.Compute compute = new Instruction.Compute(result, primitive, operands);
    result.define(compute);
    append(compute);
    return result;
  }

  private static Type member(Type.Aggregate aggregate, IrValue index) {
    return aggregate.member(index instanceof Constant constant ? constant.bits() : 0);
  }
}
