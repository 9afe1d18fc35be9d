package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Evaluator;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a call with constant arguments by running it, and gives up if it looks at a point. */
final class CallFolder extends Evaluator {
  /** Keeps a long or endless loop from stalling the compiler. */
  private static final int MOST_TURNS = 10_000;

  private static final class NotConstant extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotConstant() {
      super(null, null, false, false);
    }
  }

  private final @Nullable Linker linker;
  private int turns;

  private CallFolder(IrModule module, @Nullable Linker linker) {
    super(module);
    this.linker = linker;
  }

  static @Nullable List<IrValue> fold(
      IrModule module, @Nullable Linker linker, Function callee, List<IrValue> arguments) {
    int[] bits = bits(arguments);
    if (bits == null || callee.kind() != Function.Kind.PLAIN) {
      return null;
    }
    for (Type result : callee.results()) {
      if (!(result instanceof Type.Scalar)) {
        return null;
      }
    }
    try {
      return constants(callee.results(), new CallFolder(module, linker).call(callee, bits));
    } catch (NotConstant _) {
      return null;
    }
  }

  static @Nullable List<IrValue> fold(
      @Nullable Linker linker, Extern extern, List<IrValue> arguments) {
    int[] bits = bits(arguments);
    if (bits == null || linker == null || extern.effect() != Extern.Effect.PURE) {
      return null;
    }
    int[] results = new int[extern.results().size()];
    linker.link(extern).call(0, bits, results);
    return constants(extern.results(), results);
  }

  private static int @Nullable [] bits(List<IrValue> arguments) {
    int[] bits = new int[arguments.size()];
    for (int i = 0; i < bits.length; i++) {
      if (!(arguments.get(i) instanceof Constant constant)) {
        return null;
      }
      bits[i] = constant.bits();
    }
    return bits;
  }

  private static List<IrValue> constants(List<? extends Type> types, int[] bits) {
    List<IrValue> constants = new ArrayList<>(bits.length);
    for (int i = 0; i < bits.length; i++) {
      constants.add(new Constant((Type.Scalar) types.get(i), bits[i]));
    }
    return constants;
  }

  @Override
  protected int load(Root root, int cell) {
    throw new NotConstant();
  }

  @Override
  protected void store(Root root, int cell, int bits) {
    throw new NotConstant();
  }

  @Override
  protected void invoke(Extern extern, int[] arguments, int[] results) {
    if (linker == null || extern.effect() != Extern.Effect.PURE) {
      throw new NotConstant();
    }
    linker.link(extern).call(0, arguments, results);
  }

  @Override
  protected boolean isFirstCall(Function function) {
    throw new NotConstant();
  }

  @Override
  protected void onRepeat() {
    if (++turns > MOST_TURNS) {
      throw new NotConstant();
    }
  }

  @Override
  protected void onMarker(Primitive marker, int second, int third) {
    if (marker == Primitive.DUAL && (second | third) != 0) {
      throw new NotConstant();
    }
  }
}
