package dev.chiaro.internal.x86;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random functions with far more live values than registers. The values change places at loops,
 * branches and calls, which makes cycles of moves between registers and memory.
 */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class RegisterPressureTest {
  private static final List<Primitive> FLOAT_OPS =
      List.of(Primitive.FADD, Primitive.FSUB, Primitive.FMA);
  private static final List<Primitive> INT_OPS =
      List.of(
          Primitive.ADD,
          Primitive.SUB,
          Primitive.XOR,
          Primitive.MUL,
          Primitive.ROTL,
          Primitive.DIV,
          Primitive.MIN);

  private static final List<Primitive> BOOL_OPS =
      List.of(Primitive.BAND, Primitive.BOR, Primitive.NOT);

  /** The places of a function's values have these types in turn. */
  private static final List<Type> TYPES =
      List.of(Type.Scalar.INT, Type.Scalar.FLOAT, Type.Scalar.BOOL);

  private final IrModule module = new IrModule(PointerMode.OPAQUE);
  private SplittableRandom random = new SplittableRandom(0);
  private final List<Type> types = new ArrayList<>();

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("chiaro.programs", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void valuesSurvive(long seed) {
    random = new SplittableRandom(seed);
    for (int rounds = 2 + random.nextInt(24); rounds > 0; rounds--) {
      types.addAll(TYPES);
    }
    for (int i = 0; i < 2; i++) {
      LlvmUtil out = new LlvmUtil(module);
      out.opReturn(stir(out, types.stream().map(out::parameter).toList(), 1));
      module.put(out.finish("f" + i, Function.Kind.PLAIN, types));
    }
    LlvmUtil out = new LlvmUtil(module);
    List<IrValue> values = new ArrayList<>();
    for (Type type : types) {
      Space space = random.nextInt(3) == 0 ? Space.UNIFORM : Space.INPUT;
      IrValue word =
          out.opLoad(Type.Scalar.INT, module.root("in" + values.size(), space, Type.Scalar.INT));
      word = out.op(Primitive.ADD, word, Constant.of(values.size()));
      values.add(
          switch ((Type.Scalar) type) {
            case FLOAT -> out.op(Primitive.ITOF, word);
            case BOOL -> out.op(Primitive.LT, word, Constant.of(values.size() + 11));
            default -> word;
          });
    }
    List<IrValue> results = stir(out, values, 3);
    for (int i = 0; i < results.size(); i++) {
      IrValue result = results.get(i);
      if (result.type() == Type.Scalar.BOOL) {
        result = out.op(Primitive.SELECT, result, Constant.of(7), Constant.of(3));
      }
      out.opStore(TypedPointer.to(module.root("out" + i, Space.OUTPUT, result.type())), result);
    }
    module.put(out.finish("main", Function.Kind.ENTRY, List.of()));
    Verifier.verify(module);
    Runs.assertAsInterpreted(
        module, 37, (k, point) -> (31 * k + point * point) % 23, "seed " + seed);
  }

  private List<IrValue> stir(LlvmUtil out, List<IrValue> given, int depth) {
    List<IrValue> values = new ArrayList<>(given);
    for (int steps = 1 + random.nextInt(10); steps > 0; steps--) {
      int place = random.nextInt(values.size());
      Type type = types.get(place);
      List<IrValue> before = List.copyOf(values);
      switch (random.nextInt(depth > 0 ? 9 : 6)) {
        case 0, 1, 2 -> values.set(place, compute(out, before, type));
        case 3 -> Collections.swap(values, place, like(type));
        case 4 -> Collections.rotate(values, TYPES.size());
        case 5 -> values.set(place, constant(type, place));
        case 6 -> replace(values, branch(out, before, depth - 1));
        case 7 -> replace(values, loop(out, before, depth - 1));
        default -> {
          String callee = "f" + random.nextInt(2);
          replace(
              values, module.has(callee) ? out.opCall(module.function(callee), before) : before);
        }
      }
    }
    return values;
  }

  /** Takes most of the new values, so that some old ones outlive the construct. */
  private void replace(List<IrValue> values, List<IrValue> newer) {
    for (int i = 0; i < values.size(); i++) {
      values.set(i, random.nextInt(4) > 0 ? newer.get(i) : values.get(i));
    }
  }

  private static Constant constant(Type type, int number) {
    return switch ((Type.Scalar) type) {
      case FLOAT -> Constant.of(0.5f * number);
      case BOOL -> Constant.of(number % 2 == 0);
      default -> Constant.of(number);
    };
  }

  /** Any place that has the type. */
  private int like(Type type) {
    return TYPES.size() * random.nextInt(types.size() / TYPES.size()) + TYPES.indexOf(type);
  }

  private IrValue compute(LlvmUtil out, List<IrValue> values, Type type) {
    if (random.nextInt(4) == 0) {
      return out.op(
          Primitive.SELECT, condition(out, values), values.get(like(type)), values.get(like(type)));
    }
    List<Primitive> choices =
        type == Type.Scalar.INT ? INT_OPS : type == Type.Scalar.FLOAT ? FLOAT_OPS : BOOL_OPS;
    Primitive primitive = choices.get(random.nextInt(choices.size()));
    return out.op(
        primitive, Stream.generate(() -> values.get(like(type))).limit(primitive.arity()).toList());
  }

  private IrValue condition(LlvmUtil out, List<IrValue> values) {
    Type type = TYPES.get(random.nextInt(TYPES.size()));
    return type == Type.Scalar.BOOL
        ? values.get(like(type))
        : out.op(
            type == Type.Scalar.INT ? Primitive.LT : Primitive.FLT,
            values.get(like(type)),
            values.get(like(type)));
  }

  private List<IrValue> branch(LlvmUtil out, List<IrValue> values, int depth) {
    return out.opIf(
        condition(out, values),
        types,
        label -> out.opExit(label, stir(out, values, depth)),
        label -> out.opExit(label, random.nextBoolean() ? values : stir(out, values, depth)));
  }

  private List<IrValue> loop(LlvmUtil out, List<IrValue> values, int depth) {
    List<IrValue> initial = new ArrayList<>(values);
    initial.add(Constant.of(0));
    return out.opLoop(
        List.of(),
        initial,
        types,
        (label, parameters) -> {
          List<IrValue> current = parameters.subList(0, types.size());
          IrValue turn = out.op(Primitive.ADD, parameters.getLast(), Constant.of(1));
          out.opIf(
              out.op(Primitive.LT, turn, Constant.of(4)),
              () -> {},
              () -> out.opExit(label, current));
          List<IrValue> next = new ArrayList<>(stir(out, current, depth));
          next.set(1, out.op(Primitive.FADD, next.get(1), values.get(like(Type.Scalar.FLOAT))));
          if (random.nextBoolean()) {
            out.opIf(condition(out, next), () -> out.opExit(label, List.copyOf(next)), () -> {});
          }
          next.add(turn);
          out.opRepeat(label, next);
        });
  }
}
