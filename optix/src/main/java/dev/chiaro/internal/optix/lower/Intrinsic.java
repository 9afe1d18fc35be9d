package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What lowering leaves in the place of services. The PTX writer has code for each. */
public enum Intrinsic {
  /** {@code (kind, values...)} adds a record to the journal. */
  JOURNAL(Extern.Effect.WRITES, List.of()),
  /** {@code (kind, values...) -> closure} adds a node to the point's pool. */
  POOL(Extern.Effect.POINT, List.of(Type.Scalar.INT)),
  /** {@code (string) -> int} is the low half of a string's 64 bits. */
  LOW_HALF(Extern.Effect.POINT, List.of(Type.Scalar.INT)),
  /** {@code (index) -> int} reads a word of the images' atlas. */
  ATLAS(Extern.Effect.POINT, List.of(Type.Scalar.INT));

  private static final String PREFIX = "gpu.";

  private final Extern.Effect effect;

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
  private final List<Type.Scalar> results;

  Intrinsic(Extern.Effect effect, List<Type.Scalar> results) {
    this.effect = effect;
    this.results = results;
  }

  /** The intrinsic behind an external, or null if that is a service. */
  public static @Nullable Intrinsic of(Extern extern) {
    return extern.name().startsWith(PREFIX) ? valueOf(extern.name().split("\\.", 3)[1]) : null;
  }

  List<IrValue> invoke(LlvmUtil out, List<IrValue> arguments) {
    List<Type.Scalar> types = arguments.stream().map(value -> Type.scalarOf(value.type())).toList();
    return out.opInvoke(
        new Extern(PREFIX + name() + "." + types, effect, types, results), arguments);
  }
}
