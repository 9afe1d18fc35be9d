package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.build.Variable;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Collects one wide value from lanes that reach a merge at different times. Each group of lanes
 * stores its part under its mask, and the whole is loaded once all have arrived.
 */
sealed interface LaneMerge {
  Type type();

  IrValue load();

  /** Changes the mask's lanes, or without a mask all. */
  void store(IrValue value, @Nullable IrValue mask);

  /** Says that nothing which was stored so far matters. */
  void clear();

  /** Says that it will not be loaded again. */
  default void close() {}

  /** Adds the builder's variable, if it has one, to those that a loop carries. */
  default void carryIn(Collection<Variable> carried) {}

  /** A local root, for back ends that keep wide values in columns. */
  record InMemory(LlvmUtil out, TypedPointer cell) implements LaneMerge {
    @Override
    public Type type() {
      return cell.element();
    }

    @Override
    public IrValue load() {
      return out.opLoad(cell);
    }

    @Override
    public void store(IrValue value, @Nullable IrValue mask) {
      out.opStore(type(), cell.pointer(), value, mask);
    }

    /** Masked stores blend with what was there, so only a whole store shows this. */
    @Override
    public void clear() {
      out.opStore(cell, zero(out, type()));
    }
  }

  /** An SSA value, which constructs and loops merge, for back ends that allocate registers. */
  final class InRegister implements LaneMerge {
    private final LlvmUtil out;
    private final IrValue undefined;
    private final Variable variable;

    InRegister(LlvmUtil out, Type type) {
      this.out = out;
      undefined = zero(out, type);
      variable = out.declare(undefined);
    }

    @Override
    public Type type() {
      return undefined.type();
    }

    @Override
    public IrValue load() {
      return out.get(variable);
    }

    @Override
    public void store(IrValue value, @Nullable IrValue mask) {
      IrValue old = load();
      boolean isWhole = old.equals(undefined) || old.equals(value);
      out.set(
          variable,
          mask == null || isWhole
              ? value
              : out.op(Primitive.SELECT, out.opFromMask(mask), value, old));
    }

    @Override
    public void clear() {
      out.set(variable, undefined);
    }

    @Override
    public void close() {
      out.release(variable);
    }

    @Override
    public void carryIn(Collection<Variable> carried) {
      carried.add(variable);
    }
  }

  private static IrValue zero(LlvmUtil out, Type type) {
    return out.opSplat(Constant.zero(Type.scalarOf(type)), ((Type.Wide) type).lanes());
  }
}
