package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.List;

/** Lowers all that needs the host, as calls of externals. One instance serves one group. */
public interface Services {
  /**
   * What the host may or may not have.
   *
   * @param found a bool
   */
  record Lookup(Value found, List<Value> values) {}

  /** Links the pure externals, so that calls with constant arguments fold. */
  Linker pureExternals();

  /**
   * Lowers an op that is not a pure built-in, or {@code hash} of a string. Returns false, having
   * built nothing, if the op is unknown.
   */
  boolean lower(OpSite site, Library library);

  /** Reports a run-time error. The format takes a scalar for each %d, %g and %s, and %% is %. */
  void reportError(OpSite site, String format, List<Value> arguments);

  /** Prints fixed text. */
  void print(LlvmUtil builder, ByteString text);

  /** The user data for an interpolated parameter, with its derivatives set. */
  Lookup userData(LlvmUtil builder, String name, OslType type);

  /**
   * The matrix between two named spaces. An unknown space counts as "common", is reported, and is
   * not found.
   */
  Lookup spaceMatrix(OpSite site, Value from, Value to);

  Value addClosures(LlvmUtil builder, Value a, Value b);

  /**
   * Multiplies a closure by a weight.
   *
   * @param weight one float, or the three of a {@link BaseType#COLOR}
   */
  Value scaleClosure(LlvmUtil builder, Value closure, List<Value> weight);
}
