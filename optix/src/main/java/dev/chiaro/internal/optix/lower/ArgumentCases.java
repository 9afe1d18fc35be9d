package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each combination of known values that some arguments of a call can have. */
record ArgumentCases(List<List<KnownScalar>> choices) {
  static final int LIMIT = 256;

  /** Builds the call for one combination, and gives its results. */
  @FunctionalInterface
  interface Body {
    List<IrValue> build(List<KnownScalar> chosen);
  }

  /** Returns null if the host cannot know an argument, or there are too many combinations. */
  static @Nullable ArgumentCases of(List<IrValue> arguments, Origins origins) {
    List<List<KnownScalar>> choices = new ArrayList<>();
    long combinations = 1;
    for (IrValue argument : arguments) {
      List<KnownScalar> known = origins.of(argument);
      if (known == null) {
        return null;
      }
      combinations *= known.size();
      if (combinations > LIMIT) {
        return null;
      }
      choices.add(known);
    }
    return new ArgumentCases(choices);
  }

  /** Builds branches that compare the arguments with their choices, and run the case that fits. */
  List<IrValue> build(LlvmUtil out, List<IrValue> arguments, Extern extern, Body body) {
    List<KnownScalar> chosen = new ArrayList<>(choices.stream().map(List::getFirst).toList());
    return new Branches(out, arguments, List.copyOf(extern.results()), body, chosen, choices)
        .from(0, 0);
  }

  private record Branches(
      LlvmUtil out,
      List<IrValue> arguments,
      List<Type> results,
      Body body,
      List<KnownScalar> chosen,
      List<List<KnownScalar>> choices) {

    /** Tries an argument's choices from one on. Its last choice needs no test. */
    List<IrValue> from(int argument, int choice) {
      int at = argument;
      while (at < choices.size() && choices.get(at).size() == 1) {
        at++;
      }
      if (at == choices.size()) {
        return body.build(List.copyOf(chosen));
      }
      int open = at;
      KnownScalar known = choices.get(open).get(choice);
      chosen.set(open, known);
      if (choice == choices.get(open).size() - 1) {
        return from(open + 1, 0);
      }
      return out.opIf(
          same(arguments.get(open), valueOf(known)),
          results,
          label -> out.opExit(label, from(open + 1, 0)),
          label -> out.opExit(label, from(open, choice + 1)));
    }

    private IrValue valueOf(KnownScalar known) {
      return switch (known) {
        case KnownScalar.Fixed fixed -> fixed.value();
        case KnownScalar.Cell cell ->
            out.opLoad(out.gepCell(TypedPointer.to(cell.root()), cell.index()));
      };
    }

    private IrValue same(IrValue a, IrValue b) {
      return switch (Type.scalarOf(a.type())) {
        case STRING -> out.op(Primitive.STREQ, a, b);
        case INT -> out.op(Primitive.EQ, a, b);
        case FLOAT -> same(out.op(Primitive.BITS, a), out.op(Primitive.BITS, b));
        case BOOL -> out.op(Primitive.SELECT, a, b, out.op(Primitive.NOT, b));
      };
    }
  }
}
