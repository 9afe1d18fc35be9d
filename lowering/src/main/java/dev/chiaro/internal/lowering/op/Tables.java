package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Picks among values by an index or a name, and makes the roots that this needs in one module. */
public final class Tables {
  /** Up to these lengths a chain of selects is cheaper than a gather. */
  private static final int LONGEST_CONSTANT_CHAIN = 4;

  private static final int LONGEST_CHAIN = 8;

  private final IrModule module;
  private final String prefix;
  private final Map<List<Constant>, Root> constants = new HashMap<>();
  private int count;

  /** The names of the roots start with {@code prefix}. */
  public Tables(IrModule module, String prefix) {
    this.module = module;
    this.prefix = prefix;
  }

  /** A new array in the local space. */
  public Root local(Type.Scalar type, int length) {
    return module.root(prefix + "local." + count++, Space.LOCAL, new Type.Array(type, length));
  }

  /** The address of a cell of an array. */
  public static TypedPointer cell(LlvmUtil builder, Root array, IrValue index) {
    return builder.gep(TypedPointer.to(array), index);
  }

  /** The option at {@code index}, which must be in range. */
  public IrValue choose(LlvmUtil builder, IrValue index, List<IrValue> options) {
    return window(builder, index, options, 1).getFirst();
  }

  /** The {@code width} options from {@code start} on, which must all be in range. */
  public List<IrValue> window(LlvmUtil builder, IrValue start, List<IrValue> options, int width) {
    if (start instanceof Constant constant) {
      return options.subList(constant.bits(), constant.bits() + width);
    }
    int last = options.size() - width;
    boolean known = ScalarOps.areConstant(options);
    if (last < (known ? LONGEST_CONSTANT_CHAIN : LONGEST_CHAIN)) {
      List<IrValue> chosen = options.subList(last, last + width);
      for (int i = last - 1; i >= 0; i--) {
        IrValue reached = builder.op(Primitive.LE, start, Constant.of(i));
        chosen = ScalarOps.select(builder, reached, options.subList(i, i + width), chosen);
      }
      return chosen;
    }
    Root array = known ? table(options) : spill(builder, options);
    List<IrValue> chosen = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      IrValue index = builder.op(Primitive.ADD, start, Constant.of(i));
      chosen.add(builder.opLoad(cell(builder, array, index)));
    }
    return chosen;
  }

  /** The first group of {@code names} that holds a string, or -1. */
  private static int groupOf(String name, List<List<String>> names) {
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).contains(name)) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Branches on a string. {@code branch} builds the results for the group of {@code names} with the
   * given index, or for -1 those for any other string.
   */
  public static List<IrValue> byName(
      LlvmUtil builder,
      IrValue name,
      List<List<String>> names,
      List<Type> results,
      IntFunction<List<IrValue>> branch) {
    if (name instanceof Constant constant) {
      return branch.apply(groupOf(constant.asString().toString(), names));
    }
    return builder.opBlock(
        results,
        done -> {
          for (int i = 0; i < names.size(); i++) {
            int group = i;
            IrValue matches = Constant.FALSE;
            for (String spelling : names.get(i)) {
              IrValue same = builder.op(Primitive.STREQ, name, Constant.of(spelling));
              matches = builder.op(Primitive.BOR, matches, same);
            }
            builder.opWhen(matches, () -> builder.opExit(done, branch.apply(group)));
          }
          builder.opExit(done, branch.apply(-1));
        });
  }

  private Root table(List<IrValue> options) {
    List<Constant> contents = new ArrayList<>(options.size());
    for (IrValue option : options) {
      contents.add((Constant) option);
    }
    Root table = constants.get(contents);
    if (table == null) {
      table = module.table(prefix + "table." + count++, contents);
      constants.put(contents, table);
    }
    return table;
  }

  private Root spill(LlvmUtil builder, List<IrValue> options) {
    Root array = local(Type.scalarOf(options.getFirst().type()), options.size());
    for (int i = 0; i < options.size(); i++) {
      builder.opStore(cell(builder, array, Constant.of(i)), options.get(i));
    }
    return array;
  }
}
