package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.GlobalRoots;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.op.OpSite;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.List;

/**
 * One op that is being lowered, with the frame that holds its operands and the dialect that
 * applies.
 */
public record Site(CodeFrame frame, Dialect dialect, int index, Op op) implements OpSite {
  public Storage storage(int arg) {
    if (arg >= op.argCount()) {
      throw error("'" + op.name() + "' has too few operands");
    }
    return frame.storage(op.arg(arg));
  }

  @Override
  public LlvmUtil builder() {
    return frame.builder();
  }

  @Override
  public GroupSpec group() {
    return frame.group();
  }

  @Override
  public int layerIndex() {
    return frame.layerIndex();
  }

  @Override
  public Symbol symbol(int arg) {
    return frame.master().symbol(op.arg(arg));
  }

  @Override
  public OslType type(int arg) {
    return storage(arg).type();
  }

  @Override
  public List<IrValue> read(int arg) {
    if (type(arg).componentCount() == 0) {
      throw error("'" + op.name() + "' cannot take a " + type(arg));
    }
    return storage(arg).getAll();
  }

  @Override
  public boolean isConstant(int arg) {
    return storage(arg).isConstant();
  }

  @Override
  public boolean awaitsLayer(int arg) {
    return storage(arg).awaitsLayer();
  }

  @Override
  public boolean isDifferentiated(int arg) {
    return frame.isDifferentiated(op.arg(arg));
  }

  @Override
  public void write(int arg, List<? extends IrValue> values) {
    writable(arg, values).setAll(values);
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

  @Override
  public List<IrValue> global(GlobalRoots global) {
    return dialect.global(global);
  }

  /** The operand's name in the source, without the prefix that marks a local's scope. */
  public String name(int arg) {
    String name = symbol(arg).name();
    return name.startsWith("___") ? name.substring(name.indexOf('_', 3) + 1) : name;
  }

  @Override
  public DiagnosticException error(String message) {
    return new DiagnosticException(file() + ":" + op.line() + ": " + message);
  }

  /** The op's source file, or the shader's name if its {@code .oso} gives none. */
  public String file() {
    return op.file().isEmpty() ? frame.master().name() : op.file();
  }
}
