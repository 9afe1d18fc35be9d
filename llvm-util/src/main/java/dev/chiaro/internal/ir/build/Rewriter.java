package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a function through a builder, which folds the copy. A pass overrides the steps that it
 * changes: functions are immutable, so every pass is a copy.
 */
public class Rewriter {
  protected final Function source;
  protected final LlvmUtil out;
  private final IrValue[] values;
  private final Label[] labels;
  private final Instruction.Construct[] constructs;

  public Rewriter(Function source, LlvmUtil out) {
    this.source = source;
    this.out = out;
    values = new IrValue[source.idCount()];
    labels = new Label[source.idCount()];
    constructs = new Instruction.Construct[source.idCount()];
  }

  /** Builds a function with the source's name and signature. */
  public final Function rewrite() {
    for (Function.Parameter parameter : source.parameters()) {
      bind(parameter.register(), copy(parameter));
    }
    bind(source.label(), out.functionLabel());
    body();
    return out.finish(source.name(), source.kind(), source.results());
  }

  /** Builds the source's body where the builder stands, and gives its results. */
  public final List<IrValue> inline(List<IrValue> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      bind(source.parameters().get(i).register(), arguments.get(i));
    }
    return out.opBlock(
        source.results(),
        label -> {
          bind(source.label(), label);
          body();
        });
  }

  /** Adds a like parameter to the function being built. */
  protected final IrValue copy(Function.Parameter parameter) {
    Function.Attribute attribute = parameter.attribute();
    return attribute == null
        ? out.parameter(parameter.register().type())
        : out.parameter(attribute).pointer();
  }

  protected void body() {
    region(source.body());
  }

  protected void region(Region region) {
    for (Instruction instruction : region.instructions()) {
      if (!out.isReachable()) {
        return;
      }
      instruction(instruction);
    }
    if (out.isReachable()) {
      end(region.end());
    }
  }

  protected void instruction(Instruction instruction) {
    if (instruction instanceof Instruction.Compute compute) {
      List<IrValue> operands = map(compute.operands());
      bind(
          compute.result(),
          compute.primitive().isLaneOperation()
              ? out.compute(compute.result().type(), compute.primitive(), operands)
              : out.op(compute.primitive(), operands));
    } else if (instruction instanceof Instruction.Construct construct) {
      constructs[construct.label().id()] = construct;
      bind(kept(construct.results(), construct.results()), copy(construct));
    } else {
      bind(instruction.results(), copy(instruction));
    }
  }

  private List<IrValue> copy(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Compute _ ->
          throw new IllegalStateException("primitives take the short way");
      case Instruction.Gep gep ->
          List.of(out.gep(gep.aggregate(), map(gep.base()), map(gep.index())));
      case Instruction.Load load -> List.of(out.opLoad(load.element(), map(load.pointer())));
      case Instruction.Store store -> {
        out.opStore(store.element(), map(store.pointer()), map(store.value()), mask(store.mask()));
        yield List.of();
      }
      case Instruction.Gather gather ->
          List.of(
              out.opGather(
                  gather.element(),
                  map(gather.pointer()),
                  map(gather.index()),
                  map(gather.mask())));
      case Instruction.Scatter scatter -> {
        out.opScatter(
            scatter.element(),
            map(scatter.pointer()),
            map(scatter.index()),
            map(scatter.value()),
            map(scatter.mask()));
        yield List.of();
      }
      case Instruction.Call call ->
          out.opCall(out.module().function(call.callee()), map(call.operands()));
      case Instruction.Invoke invoke ->
          out.opInvoke(invoke.extern(), map(invoke.arguments()), mask(invoke.mask()));
      case Instruction.If branch ->
          out.opIf(
              map(branch.condition()),
              resultTypes(branch),
              label -> enter(branch, label, branch.then()),
              label -> enter(branch, label, branch.otherwise()));
      case Instruction.Block block ->
          out.opBlock(resultTypes(block), label -> enter(block, label, block.body()));
      case Instruction.Loop loop ->
          out.opLoop(
              carried(loop),
              map(kept(loop.parameters(), loop.operands())),
              resultTypes(loop),
              (label, parameters) -> {
                bind(kept(loop.parameters(), loop.parameters()), parameters);
                enter(loop, label, loop.body());
              });
      case Instruction.Where where -> {
        out.opWhere(map(where.mask()), label -> enter(where, label, where.body()));
        yield List.of();
      }
    };
  }

  /** Copies one region of a construct whose copy has this label. */
  protected void enter(Instruction.Construct construct, Label label, Region region) {
    bind(construct.label(), label);
    region(region);
  }

  /** The builder's variables that the copy of a loop carries. */
  protected Collection<Variable> carried(Instruction.Loop loop) {
    return List.of();
  }

  /** Whether the copy has this result of a construct, or parameter of a loop. */
  protected boolean keeps(Register merged) {
    return true;
  }

  protected void end(Terminator terminator) {
    if (!(terminator instanceof Terminator.Jump jump)) {
      out.opUnreachable();
      return;
    }
    Instruction.Construct target = constructs[jump.target().id()];
    if (jump instanceof Terminator.Repeat) {
      List<Register> parameters = ((Instruction.Loop) target).parameters();
      out.opRepeat(map(jump.target()), map(kept(parameters, jump.values())));
    } else {
      List<IrValue> given = target == null ? jump.values() : kept(target.results(), jump.values());
      out.opExit(map(jump.target()), map(given));
    }
  }

  private <T> List<T> kept(List<Register> merged, List<T> items) {
    List<T> kept = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      if (keeps(merged.get(i))) {
        kept.add(items.get(i));
      }
    }
    return kept;
  }

  private List<Type> resultTypes(Instruction.Construct construct) {
    return types(kept(construct.results(), construct.results()));
  }

  protected IrValue map(IrValue value) {
    return value instanceof Register register ? values[register.id()] : value;
  }

  protected final List<IrValue> map(List<? extends IrValue> list) {
    return switch (list.size()) {
      case 0 -> List.of();
      case 1 -> List.of(map(list.get(0)));
      case 2 -> List.of(map(list.get(0)), map(list.get(1)));
      default -> {
        IrValue[] mapped = new IrValue[list.size()];
        for (int i = 0; i < mapped.length; i++) {
          mapped[i] = map(list.get(i));
        }
        yield List.of(mapped);
      }
    };
  }

  protected final Label map(Label label) {
    return labels[label.id()];
  }

  protected final void bind(Register register, IrValue value) {
    values[register.id()] = value;
  }

  protected final void bind(List<Register> registers, List<IrValue> copies) {
    for (int i = 0; i < registers.size(); i++) {
      bind(registers.get(i), copies.get(i));
    }
  }

  protected final void bind(Label label, Label copy) {
    labels[label.id()] = copy;
  }

  public static List<Type> types(List<? extends IrValue> list) {
    List<Type> types = new ArrayList<>(list.size());
    for (IrValue value : list) {
      types.add(value.type());
    }
    return types;
  }

  private @Nullable IrValue mask(@Nullable IrValue mask) {
    return mask == null ? null : map(mask);
  }
}
