package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The straight-line half of widening: values, memory and calls under the current mask. */
abstract class LaneCode extends Rewriter {
  final Uniformity uniformity;
  final Widen.Variant variant;
  final Widen.Variants variants;

  /** The lanes that are at the current place. */
  IrValue mask = Constant.TRUE;

  LaneCode(Widen.Variant variant, PassContext context, Widen.Variants variants) {
    super(variant.function(), context.newBuilder());
    this.variant = variant;
    this.uniformity = new Uniformity(source, variant.uniformParameters(), context);
    this.variants = variants;
  }

  final void straight(Instruction instruction) {
    if (instruction instanceof Instruction.Gep gep) {
      gep(gep);
    } else if (instruction instanceof Instruction.Invoke vote && vote.extern().isVote()) {
      IrValue no = out.op(Primitive.EQ, wide(vote.arguments().getFirst()), spread(Constant.of(0)));
      IrValue any = out.opAny(narrow(mask, no, false));
      bind(
          vote.results().getFirst(), out.op(Primitive.SELECT, any, Constant.of(1), Constant.of(0)));
    } else if (!uniformity.isPerLane(instruction)) {
      super.instruction(instruction);
    } else if (instruction instanceof Instruction.Compute compute) {
      bind(compute.result(), out.op(compute.primitive(), wide(compute.operands())));
    } else if (instruction instanceof Instruction.Access access) {
      access(access);
    } else if (instruction instanceof Instruction.Invoke invoke) {
      bind(invoke.results(), invoke(invoke));
    } else {
      call((Instruction.Call) instruction);
    }
  }

  /**
   * Uniform arguments stay so only for a callee that has branches. Straight-line code gains little
   * from them, and with one form all its callers share the same kernels.
   */
  private void call(Instruction.Call call) {
    Function callee = out.module().function(call.callee());
    List<IrValue> arguments = map(call.operands());
    if (variants.inRegisters && variants.paysToTest(callee)) {
      bind(
          call.results(),
          ifCoherent(
              arguments,
              call.results(),
              same -> call(callee, same, true),
              () -> call(callee, arguments, false)));
    } else {
      boolean branches =
          callee.body().instructions().stream().anyMatch(Instruction.Construct.class::isInstance);
      bind(call.results(), call(callee, arguments, branches));
    }
  }

  private List<IrValue> call(Function callee, List<IrValue> given, boolean keepsUniform) {
    BitSet uniform = new BitSet();
    List<IrValue> arguments = new ArrayList<>(List.of(mask));
    for (int i = 0; i < given.size(); i++) {
      IrValue argument = given.get(i);
      uniform.set(i, keepsUniform && argument.type() instanceof Type.Scalar);
      arguments.add(uniform.get(i) ? argument : spread(argument));
    }
    return out.opCall(variants.of(new Widen.Variant(callee, uniform)), arguments);
  }

  private List<IrValue> invoke(Instruction.Invoke invoke) {
    Extern extern = invoke.extern();
    List<IrValue> arguments = map(invoke.arguments());
    boolean tests =
        variants.inRegisters && extern.effect().isUniform() && !WindowService.isRead(extern);
    // The test pays only if it may save many gathers.
    tests &= !extern.accessesBlock() || extern.results().size() > 8;
    for (IrValue argument : arguments) {
      tests &= !(argument.type() instanceof Type.Wide wide) || Coherence.isDiscrete(wide.element());
    }
    Supplier<List<IrValue>> byLane = () -> out.opInvoke(extern, arguments, mask);
    return tests
        ? ifCoherent(
            arguments,
            invoke.results(),
            same -> out.opInvoke(extern, same).stream().map(this::spread).toList(),
            byLane)
        : byLane.get();
  }

  /**
   * Builds a call twice: for when the current lanes have lane 0's discrete arguments, which are
   * then given as scalars, and for when they differ.
   */
  private List<IrValue> ifCoherent(
      List<IrValue> arguments,
      List<Register> results,
      UnaryOperator<List<IrValue>> once,
      Supplier<List<IrValue>> byLane) {
    List<IrValue> same = new ArrayList<>(arguments);
    IrValue agree = null;
    for (int i = 0; i < same.size(); i++) {
      IrValue argument = same.get(i);
      if (argument.type() instanceof Type.Wide wide && Coherence.isDiscrete(wide.element())) {
        same.set(i, out.opFirst(argument));
        Primitive equal = wide.element() == Type.Scalar.INT ? Primitive.EQ : Primitive.STREQ;
        IrValue agrees = out.op(equal, argument, spread(same.get(i)));
        agree = agree == null ? agrees : out.op(Primitive.BAND, agree, agrees);
      }
    }
    if (agree == null) {
      return once.apply(same);
    }
    return out.opIf(
        out.opAny(narrow(mask, agree, false)),
        types(results).stream().map(variants::of).toList(),
        label -> out.opExit(label, byLane.get()),
        label -> out.opExit(label, once.apply(same)));
  }

  /** A varying address is never made: each load or store indexes the array itself. */
  private void gep(Instruction.Gep gep) {
    if (uniformity.isVarying(gep.base())) {
      throw new IrException("'" + source.name() + "': only the last index of an address may vary");
    }
    if (!uniformity.isVarying(gep.index())) {
      Type.Aggregate aggregate = (Type.Aggregate) layout(gep.aggregate(), gep.base());
      bind(gep.result(), out.gep(aggregate, map(gep.base()), map(gep.index())));
    }
  }

  private void access(Instruction.Access access) {
    Type element = layout(access.element(), access.pointer());
    if (uniformity.isVarying(access.pointer())) {
      Instruction.Gep gep =
          (Instruction.Gep) Objects.requireNonNull(((Register) access.pointer()).definition());
      Type.Array array = (Type.Array) layout(gep.aggregate(), gep.base());
      // Machine code has a permutation for a short array that the lanes share.
      boolean isPermuted = variants.inRegisters && !(element instanceof Type.Wide);
      if (array.length() <= ShortArray.LONGEST && !isPermuted) {
        ShortArray elements = new ShortArray(out, array, map(gep.base()), map(gep.index()));
        if (access instanceof Instruction.Write write) {
          elements.write(wide(write.value()), mask);
        } else {
          bind(access.results().getFirst(), elements.read());
        }
      } else if (access instanceof Instruction.Write write) {
        out.opScatter(element, map(gep.base()), map(gep.index()), wide(write.value()), mask);
      } else {
        bind(
            access.results().getFirst(),
            out.opGather(element, map(gep.base()), map(gep.index()), mask));
      }
    } else if (access instanceof Instruction.Write write) {
      out.opStore(element, map(access.pointer()), wide(write.value()), mask);
    } else {
      bind(access.results().getFirst(), out.opLoad(element, map(access.pointer())));
    }
  }

  private Type layout(Type scalarLayout, IrValue pointer) {
    return uniformity.hasLanes((Root) Address.of(pointer).base())
        ? variants.of(scalarLayout)
        : scalarLayout;
  }

  @Override
  protected final IrValue map(IrValue value) {
    return value instanceof Root root && uniformity.hasLanes(root)
        ? variants.of(root, variant)
        : super.map(value);
  }

  /** The copy of a value, in every lane if it is uniform. */
  final IrValue wide(IrValue value) {
    return spread(map(value));
  }

  private IrValue spread(IrValue copy) {
    return copy.type() instanceof Type.Scalar ? out.opSplat(copy, variants.lanes) : copy;
  }

  final List<IrValue> wide(List<IrValue> values) {
    List<IrValue> copies = new ArrayList<>(values.size() + 1);
    for (IrValue value : values) {
      copies.add(wide(value));
    }
    return copies;
  }

  /** The lanes of {@code lanes} where a wide bool has the given value. */
  final IrValue narrow(IrValue lanes, IrValue condition, boolean value) {
    IrValue wanted = value ? condition : out.op(Primitive.NOT, condition);
    return out.opToMask(out.op(Primitive.BAND, out.opFromMask(lanes), wanted));
  }
}
