package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import dev.chiaro.internal.lowering.service.TextOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The op being lowered, with helpers that read its operands and call the library. */
record BuiltinArguments(Site site, Library library, Tables tables) {
  LlvmUtil builder() {
    return site.builder();
  }

  String name() {
    return site.op().name();
  }

  /** How many components the result has. */
  int width() {
    return site.type(0).componentCount();
  }

  List<IrValue> triple(int arg) {
    return site.floats(arg, 3);
  }

  List<IrValue> matrix(int arg) {
    return site.floats(arg, 16);
  }

  /** An operand as wide as the result. */
  List<IrValue> widened(int arg) {
    return site.floats(arg, width());
  }

  IrValue typed(int arg, OslType type) {
    if (!site.type(arg).equals(type)) {
      throw site.error("'" + name() + "' needs a " + type + ", not a " + site.type(arg));
    }
    return site.scalar(arg);
  }

  /** Whether each component of a numeric operand is known to be this number. */
  boolean isAll(int arg, float number) {
    if (!site.isConstant(arg)) {
      return false;
    }
    for (IrValue component : site.read(arg)) {
      Constant constant = (Constant) component;
      float value =
          constant.type() == Type.Scalar.FLOAT ? constant.asFloat() : (float) constant.bits();
      if (value != number) {
        return false;
      }
    }
    return true;
  }

  boolean sameSymbol(int a, int b) {
    return site.op().arg(a) == site.op().arg(b);
  }

  /** Calls the library. */
  List<IrValue> run(String function, List<IrValue> arguments) {
    if (arguments.size() != library.arity(function)) {
      throw site.error("'" + name() + "' has the wrong operands");
    }
    return library.call(builder(), function, arguments);
  }

  List<IrValue> run(String function, List<IrValue> first, List<IrValue> second) {
    return run(function, ScalarOps.join(first, second));
  }

  IrValue apply(String function, IrValue... arguments) {
    return run(function, List.of(arguments)).getFirst();
  }

  /** Applies a function of floats to each component of the operands, up to {@code last}. */
  List<IrValue> byComponent(String function, int last) {
    int[] args = new int[last];
    for (int i = 0; i < last; i++) {
      args[i] = 1 + i;
    }
    List<IrValue> results = new ArrayList<>(width());
    for (List<IrValue> arguments : components(args)) {
      results.add(run(function, arguments).getFirst());
    }
    return results;
  }

  /** Applies a primitive to each component of these operands. */
  List<IrValue> each(Primitive primitive, int... args) {
    List<IrValue> results = new ArrayList<>(width());
    for (List<IrValue> operands : components(args)) {
      results.add(builder().op(primitive, operands));
    }
    return results;
  }

  /** For each component of the result, that of each operand. */
  private List<List<IrValue>> components(int[] args) {
    List<IrValue> all = new ArrayList<>();
    for (int arg : args) {
      all.addAll(widened(arg));
    }
    List<List<IrValue>> components = new ArrayList<>(width());
    for (int i = 0; i < width(); i++) {
      components.add(ScalarOps.column(all, i, width()));
    }
    return components;
  }

  void report(String format, IrValue... arguments) {
    TextOps.report(builder(), format, List.of(arguments));
  }

  /** The op's file and line, as the arguments of {@code %s:%d}. */
  IrValue file() {
    return Constant.of(site.op().file());
  }

  IrValue line() {
    return Constant.of(site.op().line());
  }

  static List<Type> floatTypes(int count) {
    return Collections.nCopies(count, Type.Scalar.FLOAT);
  }
}
