package dev.chiaro.internal.lowering.library;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The intrinsics that only a kernel on a GPU has. Each is named as in {@code memory.h}. */
public enum DeviceOp {
  /** {@code () -> item} takes the next of the launch's items, or a number past the last. */
  NEXT_ITEM(1),
  /** {@code (index, word)} writes one of the launch's results. */
  PUT_RESULT(0),
  /** {@code (number)} runs a group on the thread's own block. */
  CALL_GROUP(0),
  /**
   * {@code (origin, direction, near, far, two triangles to skip, whether any will do) -> (triangle
   * or -1, distance)} asks the ray engine.
   */
  CAST_RAY(2);

  private static final String PREFIX = "device.";

  /** How many of its last operands are outputs. */
  private final int outputs;

  DeviceOp(int outputs) {
    this.outputs = outputs;
  }

  /** The op behind an external, or null if that is of another kind. */
  public static @Nullable DeviceOp of(Extern extern) {
    return extern.name().startsWith(PREFIX) ? valueOf(extern.name().split("\\.", 3)[1]) : null;
  }

  static void lower(Site site) {
    DeviceOp op = valueOf(site.op().name().toUpperCase(Locale.ROOT));
    int inputs = site.argCount() - op.outputs;
    List<IrValue> arguments = new ArrayList<>();
    List<Scalar> results = new ArrayList<>();
    for (int arg = 0; arg < site.argCount(); arg++) {
      if (arg < inputs) {
        arguments.addAll(site.read(arg));
      } else {
        results.add(ScalarOps.typeOf(site.type(arg)));
      }
    }
    List<Scalar> types = arguments.stream().map(value -> Type.scalarOf(value.type())).toList();
    String last = types.isEmpty() ? "none" : types.getLast().toString();
    Extern extern =
        new Extern(PREFIX + op + "." + last, Extern.Effect.WRITES, types, List.copyOf(results));
    List<IrValue> given = site.builder().opInvoke(extern, arguments);
    for (int i = 0; i < given.size(); i++) {
      site.write(inputs + i, given.get(i));
    }
  }
}
