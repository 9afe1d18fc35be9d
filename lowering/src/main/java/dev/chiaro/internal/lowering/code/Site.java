package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One op that is being lowered, with the frame that holds its operands and the dialect that
 * applies. Operands are counted from 0, the result included, and are seen as scalars: the
 * components of each element in turn. A closure is an int handle, and 0 is null.
 *
 * <p>The result may also be an operand, so read everything before the first write. Reads and writes
 * may stand inside constructs that the lowering of the op opens.
 */
public record Site(CodeFrame frame, Dialect dialect, int index, Op op) {
  public Storage storage(int arg) {
    if (arg >= op.argCount()) {
      throw error("'" + op.name() + "' has too few operands");
    }
    return frame.storage(op.arg(arg));
  }

  public LlvmUtil builder() {
    return frame.builder();
  }

  public GroupSpec group() {
    return frame.group();
  }

  public int layerIndex() {
    return frame.layerIndex();
  }

  public Layer layer() {
    return group().layer(layerIndex());
  }

  public int argCount() {
    return op.argCount();
  }

  public Symbol symbol(int arg) {
    return frame.master().symbol(op.arg(arg));
  }

  /** The operand's type in this instance, which is never an unsized array. */
  public OslType type(int arg) {
    return storage(arg).type();
  }

  /** The operand's scalars. Those that are known here are {@link Constant}s. */
  public List<IrValue> read(int arg) {
    if (type(arg).componentCount() == 0) {
      throw error("'" + op.name() + "' cannot take a " + type(arg));
    }
    return storage(arg).getAll();
  }

  /** The only scalar of an int, float, string or closure. */
  public IrValue scalar(int arg) {
    return read(arg).getFirst();
  }

  /** An int or float operand, or a triple or matrix, as {@code count} floats. */
  public List<IrValue> floats(int arg, int count) {
    List<IrValue> values = read(arg);
    if (values.size() == count && values.getFirst().type() == Type.Scalar.FLOAT) {
      return values;
    }
    if (values.size() != 1 || values.getFirst().type() == Type.Scalar.STRING) {
      throw error("'" + op.name() + "' cannot take a " + type(arg));
    }
    return ScalarOps.spread(ScalarOps.toFloat(builder(), values.getFirst()), count);
  }

  /** An int or float operand as a float. */
  public IrValue number(int arg) {
    return floats(arg, 1).getFirst();
  }

  /** Returns a string operand's value as text, or null if it is not known here. */
  public @Nullable String constantText(int arg) {
    return scalar(arg) instanceof Constant constant ? constant.asString().toString() : null;
  }

  /** Whether every scalar of the operand is known here. Asking runs no layer. */
  public boolean isConstant(int arg) {
    return storage(arg).isConstant();
  }

  /** Whether reading the operand may run an earlier layer. */
  public boolean awaitsLayer(int arg) {
    return storage(arg).awaitsLayer();
  }

  /** Whether this layer goes on to take the derivatives of something made from the operand. */
  public boolean isDifferentiated(int arg) {
    return frame.isDifferentiated(op.arg(arg));
  }

  /** Sets the operand's first scalars, as many as are given, to values of its own scalar type. */
  public void write(int arg, List<? extends IrValue> values) {
    writable(arg, values).setAll(values);
  }

  public void write(int arg, IrValue value) {
    write(arg, List.of(value));
  }

  /** The operand's storage, having checked that this op may put such values in it. */
  Storage writable(int arg, List<? extends IrValue> values) {
    Storage storage = storage(arg);
    if (storage instanceof FixedStorage
        || values.size() > storage.type().componentCount()
        || (!values.isEmpty() && values.getFirst().type() != ScalarOps.typeOf(storage.type()))) {
      throw error("'" + op.name() + "' cannot write the " + type(arg) + " " + name(arg));
    }
    return storage;
  }

  /** A global's current components. */
  public List<IrValue> global(GlobalRoots global) {
    return dialect.global(global);
  }

  /** The operand's name in the source, without the prefix that marks a local's scope. */
  public String name(int arg) {
    String name = symbol(arg).name();
    return name.startsWith("___") ? name.substring(name.indexOf('_', 3) + 1) : name;
  }

  /** An exception to throw, whose message adds the op's file and line to {@code message}. */
  public DiagnosticException error(String message) {
    return new DiagnosticException(file() + ":" + op.line() + ": " + message);
  }

  /** The op's source file, or the shader's name if its {@code .oso} gives none. */
  public String file() {
    return op.file().isEmpty() ? frame.master().name() : op.file();
  }
}
