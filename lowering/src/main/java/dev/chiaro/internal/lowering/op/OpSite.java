package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One op that is being lowered. Operands are counted from 0, the result included, and are seen as
 * scalars: the components of each element in turn. A closure is an int handle, and 0 is null.
 *
 * <p>The result may also be an operand, so read everything before the first write. Reads and writes
 * may stand inside constructs that the lowering of the op opens.
 */
public interface OpSite {
  LlvmUtil builder();

  /** The op, with its name and its place in the source. */
  Op op();

  GroupSpec group();

  int layerIndex();

  default Layer layer() {
    return group().layer(layerIndex());
  }

  default int argCount() {
    return op().argCount();
  }

  Symbol symbol(int arg);

  /** The operand's type in this instance, which is never an unsized array. */
  OslType type(int arg);

  /** The operand's scalars. Those that are known here are {@link Constant}s. */
  List<IrValue> read(int arg);

  /** The only scalar of an int, float, string or closure. */
  default IrValue scalar(int arg) {
    return read(arg).getFirst();
  }

  /** Returns a string operand's value as text, or null if it is not known here. */
  default @Nullable String constantText(int arg) {
    return scalar(arg) instanceof Constant constant ? constant.asString().toString() : null;
  }

  /** Whether every scalar of the operand is known here. Asking runs no layer. */
  boolean isConstant(int arg);

  /** Whether reading the operand may run an earlier layer. */
  boolean awaitsLayer(int arg);

  /** Whether this layer goes on to take the derivatives of something made from the operand. */
  boolean isDifferentiated(int arg);

  /** Sets the operand's first scalars, as many as are given, to values of its own scalar type. */
  void write(int arg, List<? extends IrValue> values);

  default void write(int arg, IrValue value) {
    write(arg, List.of(value));
  }

  /** A global's current components. */
  List<IrValue> global(GlobalRoots global);

  /** An exception to throw, whose message adds the op's file and line to {@code message}. */
  DiagnosticException error(String message);
}
