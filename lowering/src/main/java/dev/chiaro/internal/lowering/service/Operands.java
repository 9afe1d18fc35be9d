package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.lowering.code.Site;
import java.util.ArrayList;
import java.util.List;

/** Checks, reads and writes the operands of service ops. */
final class Operands {
  private Operands() {}

  /**
   * Refuses a garbled {@code .oso} whose op fits none of the patterns. A pattern has a letter for
   * each operand: {@code i f s t m c} for an int, float, string, triple, matrix or closure, the
   * capital for an array of them, and {@code ?} for any value; a last {@code *} is any number more.
   */
  static void expect(Site site, String... patterns) {
    StringBuilder actual = new StringBuilder();
    for (int arg = 0; arg < site.argCount(); arg++) {
      actual.append(letter(site, site.type(arg)));
    }
    for (String pattern : patterns) {
      if (fits(actual, pattern)) {
        return;
      }
    }
    throw site.error("op '" + site.op().name() + "' does not take these operands");
  }

  private static boolean fits(CharSequence actual, String pattern) {
    boolean open = pattern.endsWith("*");
    int fixed = pattern.length() - (open ? 1 : 0);
    boolean fits = open ? actual.length() >= fixed : actual.length() == fixed;
    for (int i = 0; fits && i < fixed; i++) {
      fits = pattern.charAt(i) == '?' || pattern.charAt(i) == actual.charAt(i);
    }
    return fits;
  }

  private static char letter(Site site, OslType type) {
    char letter =
        switch (type.base()) {
          case INT -> 'i';
          case FLOAT -> 'f';
          case STRING -> 's';
          case COLOR, POINT, VECTOR, NORMAL -> 't';
          case MATRIX -> 'm';
          case CLOSURE -> 'c';
          case STRUCT, VOID -> throw site.error(site.op().name() + "() cannot take a " + type);
        };
    return type.isArray() ? Character.toUpperCase(letter) : letter;
  }

  /** Lowers an op whose operands are its service's result and arguments. */
  static void direct(Site site, ServiceOp op, String pattern) {
    expect(site, pattern);
    site.write(
        0,
        new ServiceCallBuilder(op).with(from(site, 1)).giving(site.type(0)).invoke(site.builder()));
  }

  /** The scalars of the operands from {@code first} on, end to end. */
  static List<IrValue> from(Site site, int first) {
    List<IrValue> scalars = new ArrayList<>();
    for (int arg = first; arg < site.argCount(); arg++) {
      scalars.addAll(site.read(arg));
    }
    return scalars;
  }

  /** Writes an operand where {@code found} holds, and leaves it alone elsewhere. */
  static void writeIf(Site site, int arg, IrValue found, List<IrValue> values) {
    List<IrValue> merged = new ArrayList<>(site.read(arg));
    for (int i = 0; i < merged.size(); i++) {
      merged.set(i, site.builder().op(Primitive.SELECT, found, values.get(i), merged.get(i)));
    }
    site.write(arg, merged);
  }

  /** Writes as many of an operand's first scalars as {@code count} says, and keeps the others. */
  static void writeFirst(Site site, int arg, IrValue count, List<IrValue> values) {
    List<IrValue> merged = new ArrayList<>(site.read(arg).subList(0, values.size()));
    for (int i = 0; i < merged.size(); i++) {
      IrValue filled = site.builder().op(Primitive.LT, Constant.of(i), count);
      merged.set(i, site.builder().op(Primitive.SELECT, filled, values.get(i), merged.get(i)));
    }
    site.write(arg, merged);
  }

  static List<IrValue> after(List<IrValue> values, int count) {
    return values.subList(count, values.size());
  }

  static String place(Site site) {
    return site.op().file() + ":" + site.op().line();
  }
}
