package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Emits the indexing and copying of the arrays inside an array of structs. A {@code .oso} has only
 * arrays of one dimension, so each is a {@linkplain Place slice} of a longer one.
 */
record Slices(MasterBuilder code) {
  /** A longer slice is copied by a loop. */
  private static final int LONGEST_UNROLLED = 32;

  /** An element of a slice. Each of the two indices is checked and clamped on its own. */
  Place element(Place slice, Slot index, Span span) {
    Slot start = start(slice, span);
    return slice.at(add(start, checked(index, slice.sliceLength(), slice.slot().name, span), span));
  }

  /** Copies a slice to an array of its own length. */
  void load(Place slice, Slot target, Span span) {
    Slot start = start(slice, span);
    Slot value = code.temp(target.type.elementType());
    repeat(
        code.constant(slice.sliceLength()),
        span,
        index -> {
          code.emit("aref", span, value, slice.slot(), add(start, index, span));
          code.emit("aassign", span, target, index, value);
        });
  }

  /** Copies to a slice as many elements of an array as both have. */
  void store(Place slice, Slot source, Span span) {
    Slot start = start(slice, span);
    Slot value = code.temp(source.type.elementType());
    Slot count =
        source.type.isUnsizedArray()
            ? compute(
                "min",
                span,
                compute("arraylength", span, source),
                code.constant(slice.sliceLength()))
            : code.constant(Math.min(source.type.arrayLength(), slice.sliceLength()));
    repeat(
        count,
        span,
        index -> {
          code.emit("aref", span, value, source, index);
          code.emit("aassign", span, slice.slot(), add(start, index, span), value);
        });
  }

  /** Where a slice begins in its slot. */
  private Slot start(Place slice, Span span) {
    int length = slice.sliceLength();
    int slices = slice.slot().type.arrayLength() / length;
    String structs = slice.slot().name.substring(0, slice.slot().name.lastIndexOf('.'));
    Slot index = checked(Objects.requireNonNull(slice.element()), slices, structs, span);
    return index.isIntConstant()
        ? code.constant(index.values.intAt(0) * length)
        : compute("mul", span, index, code.constant(length));
  }

  /**
   * Clamps an index. No op only checks one, so it is also used to write an array of that length
   * which nothing reads. Any implementation then reports it as its own options say.
   */
  private Slot checked(Slot index, int length, String array, Span span) {
    if (index.isIntConstant() && index.values.intAt(0) >= 0 && index.values.intAt(0) < length) {
      return index;
    }
    Slot notNegative = compute("max", span, index, code.constant(0));
    Slot gauge = code.namedTemp(OslType.INT.arrayOf(length), array);
    code.emit("aassign", span, gauge, index, code.constant(0));
    return compute("min", span, notNegative, code.constant(length - 1));
  }

  private void repeat(Slot count, Span span, Consumer<Slot> body) {
    if (count.isIntConstant() && count.values.intAt(0) <= LONGEST_UNROLLED) {
      for (int index = 0; index < count.values.intAt(0); index++) {
        body.accept(code.constant(index));
      }
      return;
    }
    Slot index = code.temp(OslType.INT);
    int loop = code.open("for", span);
    code.emit("assign", span, index, code.constant(0));
    int test = code.position();
    Slot condition = compute("lt", span, index, count);
    int start = code.position();
    body.accept(index);
    int step = code.position();
    code.emit("add", span, index, index, code.constant(1));
    code.close(loop, condition, test, start, step);
  }

  private Slot add(Slot a, Slot b, Span span) {
    return a.isIntConstant() && b.isIntConstant()
        ? code.constant(a.values.intAt(0) + b.values.intAt(0))
        : compute("add", span, a, b);
  }

  /** Emits an op that gives an int. */
  private Slot compute(String op, Span span, Slot... operands) {
    Slot[] args = new Slot[operands.length + 1];
    args[0] = code.temp(OslType.INT);
    System.arraycopy(operands, 0, args, 1, operands.length);
    code.emit(op, span, args);
    return args[0];
  }
}
