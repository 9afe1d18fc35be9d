package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** A call that the code leaves a record of, and that the host makes after the launch. */
public record DeferredCall(Extern extern, List<Argument> arguments) {
  /** Where the host finds an argument. All but the constants are in the record, in order. */
  public sealed interface Argument {}

  public record Fixed(Constant value) implements Argument {}

  public record Plain(Type.Scalar type) implements Argument {}

  /** A closure of the point's pool. The service takes its handle, or if {@code asText} its text. */
  public record Closure(boolean asText) implements Argument {}

  /** The types of the record's values. */
  public List<Type> stored() {
    List<Type> types = new ArrayList<>();
    for (Argument argument : arguments) {
      switch (argument) {
        case Fixed _ -> {}
        case Plain plain -> types.add(plain.type());
        case Closure _ -> types.add(Type.Scalar.INT);
      }
    }
    return types;
  }
}
