package dev.chiaro.internal.ir.build;

import static dev.chiaro.internal.ir.Type.Scalar.BOOL;
import static dev.chiaro.internal.ir.Type.Scalar.FLOAT;
import static dev.chiaro.internal.ir.Type.Scalar.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LlvmUtilTest {
  private static final int[] INTS = {
    0, 1, -1, 2, 3, 8, 31, 32, -7, Integer.MIN_VALUE, Integer.MAX_VALUE
  };
  private static final float[] FLOATS = {
    0f, -0f, 1f, -1f, 0.5f, 4f, -2.5f, 1e-40f, 3e38f, Float.POSITIVE_INFINITY
  };

  private final IrModule module = new IrModule(PointerMode.TYPED);
  private final LlvmUtil builder = new LlvmUtil(module);

  @Test
  void mergesOnlyTheVariablesThatDiffer() {
    IrValue condition = builder.parameter(BOOL);
    Variable same = builder.declare(INT);
    Variable differs = builder.declare(INT);
    builder.opIf(
        condition,
        () -> {
          builder.set(same, Constant.of(5));
          builder.set(differs, Constant.of(1));
        },
        () -> builder.set(same, Constant.of(5)));
    assertEquals(
        """
        define @f(%0: i1) -> (i32, i32) {
          %1: i32 = if ^0 %0 {
            exit ^0 (1)
          } else {
            exit ^0 (0)
          }
          return (5, %1)
        }
        """,
        finish(builder.get(same), builder.get(differs)));
  }

  @Test
  void neverBuildsADeadBranch() {
    builder.opIf(
        builder.op(Primitive.LT, Constant.of(1), Constant.of(2)),
        () -> {},
        () -> {
          throw new AssertionError("built");
        });
    assertEquals("define @f() {\n  return\n}\n", finish());
  }

  @Test
  void carriesVariablesRoundALoop() {
    IrValue limit = builder.parameter(INT);
    Variable count = builder.declare(INT);
    builder.opLoop(
        List.of(count),
        loop -> {
          builder.opIf(
              builder.op(Primitive.LT, builder.get(count), limit),
              () -> {},
              () -> builder.opExit(loop));
          builder.set(count, builder.op(Primitive.ADD, builder.get(count), Constant.of(1)));
        });
    assertEquals(
        """
        define @f(%0: i32) -> (i32) {
          %1: i32 = loop ^0 (%2: i32 = 0) {
            %3: i1 = lt %2, %0
            if ^1 %3 {
              exit ^1
            } else {
              exit ^0 (%2)
            }
            %4: i32 = add %2, 1
            repeat ^0 (%4)
          }
          return (%1)
        }
        """,
        finish(builder.get(count)));
  }

  @Test
  void aTypedPointerKeepsItsElementThroughGeps() {
    Type layout = new Type.Struct(List.of(FLOAT, new Type.Array(INT, 3)));
    TypedPointer cell = builder.gepCell(TypedPointer.to(module.root("s", Space.GROUP, layout)), 3);
    assertEquals(INT, cell.element());
    assertEquals(3, Address.of(cell.pointer()).cell());
  }

  /**
   * Builds a random expression on edge values, and checks each folded node against its definition.
   */
  @Property(seed = "11", tries = 4000)
  void simplifyingKeepsEveryBit(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    IrModule own = new IrModule(PointerMode.OPAQUE);
    LlvmUtil out = new LlvmUtil(own);
    Map<IrValue, Integer> bits = new LinkedHashMap<>();
    Map<Root, Integer> inputs = new LinkedHashMap<>();
    Map<Root, Integer> outputs = new LinkedHashMap<>();
    for (Type.Scalar type : List.of(FLOAT, FLOAT, INT, INT, BOOL)) {
      Root root = own.root("in" + inputs.size(), Space.INPUT, type);
      Constant constant = edge(type, random);
      inputs.put(root, edge(type, random).bits());
      bits.put(out.opLoad(type, root), inputs.get(root));
      bits.put(constant, constant.bits());
    }
    List<Primitive> primitives = List.copyOf(EnumSet.range(Primitive.FADD, Primitive.FTOI));
    while (outputs.size() < 25) {
      Primitive primitive = primitives.get(random.nextInt(primitives.size()));
      Type.Scalar any = List.of(FLOAT, INT, BOOL).get(random.nextInt(3));
      List<IrValue> operands = new ArrayList<>();
      int[] x = new int[3];
      for (int i = 0; i < primitive.arity() && primitive != Primitive.STREQ; i++) {
        Type wanted = Objects.requireNonNullElse(primitive.operand(i), any);
        List<IrValue> choices =
            bits.keySet().stream().filter(value -> value.type().equals(wanted)).toList();
        operands.add(
            random.nextBoolean() ? choices.getLast() : choices.get(random.nextInt(choices.size())));
        x[i] = bits.get(operands.getLast());
      }
      int expected = primitive.evaluate(x[0], x[1], x[2]);
      if (!operands.isEmpty()
          && !(primitive.resultType(operands) == FLOAT
              && Float.isNaN(Float.intBitsToFloat(expected)))) {
        IrValue result = out.op(primitive, operands);
        Root root = own.root("out" + outputs.size(), Space.OUTPUT, result.type());
        out.opStore(result.type(), root, result);
        outputs.put(root, expected);
        bits.put(result, expected);
      }
    }
    own.put(out.finish("main", Function.Kind.ENTRY, List.of()));
    Verifier.verify(own);
    Executor executor =
        new Interpreter().compile(own).newExecutor(_ -> (_, _, _) -> {}, new CancelFlag());
    inputs.forEach((root, value) -> executor.columns().setBits(root.name(), 0, 0, value));
    executor.run(1);
    outputs.forEach(
        (root, value) ->
            assertEquals(
                value,
                executor.columns().bits(root.name(), 0, 0),
                () -> root.name() + IrPrinter.print(own)));
  }

  private static Constant edge(Type.Scalar type, SplittableRandom random) {
    return switch (type) {
      case FLOAT -> Constant.of(FLOATS[random.nextInt(FLOATS.length)]);
      case INT -> Constant.of(INTS[random.nextInt(INTS.length)]);
      default -> Constant.of(random.nextBoolean());
    };
  }

  private String finish(IrValue... results) {
    builder.opReturn(List.of(results));
    module.put(builder.finish("f", Function.Kind.PLAIN, Rewriter.types(List.of(results))));
    Verifier.verify(module);
    return IrPrinter.print(module.function("f"));
  }
}
