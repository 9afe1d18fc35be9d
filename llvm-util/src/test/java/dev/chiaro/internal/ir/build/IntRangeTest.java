package dev.chiaro.internal.ir.build;

import static dev.chiaro.internal.ir.Primitive.ADD;
import static dev.chiaro.internal.ir.Primitive.AND;
import static dev.chiaro.internal.ir.Primitive.ASHR;
import static dev.chiaro.internal.ir.Primitive.DIV;
import static dev.chiaro.internal.ir.Primitive.LSHR;
import static dev.chiaro.internal.ir.Primitive.MAX;
import static dev.chiaro.internal.ir.Primitive.MIN;
import static dev.chiaro.internal.ir.Primitive.REM;
import static dev.chiaro.internal.ir.Primitive.SUB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Type;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class IntRangeTest {
  private static final List<Primitive> PRIMITIVES =
      List.of(ADD, SUB, AND, MIN, MAX, REM, DIV, ASHR, LSHR);
  private static final int[] EDGES = {
    0, 1, -1, 3, 4, 7, -8, 15, 16, 31, 32, 100, Integer.MIN_VALUE, Integer.MAX_VALUE
  };

  private final LlvmUtil builder = new LlvmUtil(new IrModule(PointerMode.OPAQUE), null);
  private final IrValue x = builder.parameter(Type.Scalar.INT);

  @Test
  void aMaskedIndexNeedsNoClamp() {
    IrValue index = builder.op(ADD, builder.op(AND, x, Constant.of(7)), Constant.of(1));
    assertEquals(index, builder.op(MIN, builder.op(MAX, index, Constant.of(0)), Constant.of(8)));
  }

  @Test
  void chainsKeepTheirValuesAndStayInTheirRanges() {
    SplittableRandom random = new SplittableRandom(1);
    for (int chain = 0; chain < 3000; chain++) {
      int start = EDGES[random.nextInt(EDGES.length)];
      int expected = start;
      IrValue value = x;
      for (int link = 0; link < 5; link++) {
        Primitive primitive = PRIMITIVES.get(random.nextInt(PRIMITIVES.size()));
        int constant = EDGES[random.nextInt(EDGES.length)];
        boolean isOpen = random.nextInt(5) == 0;
        IrValue other = isOpen ? builder.op(MIN, x, Constant.of(constant)) : Constant.of(constant);
        value = builder.op(primitive, value, other);
        expected = primitive.evaluate(expected, isOpen ? Math.min(start, constant) : constant, 0);
        IntRange range = IntRange.of(value);
        assertEquals(expected, evaluate(value, start), "chain " + chain);
        assertTrue(range.least() <= expected && expected <= range.most(), "chain " + chain);
      }
    }
  }

  private static int evaluate(IrValue value, int parameter) {
    if (value instanceof Register register
        && register.definition() instanceof Instruction.Compute compute) {
      List<IrValue> operands = compute.operands();
      return compute
          .primitive()
          .evaluate(
              evaluate(operands.getFirst(), parameter), evaluate(operands.getLast(), parameter), 0);
    }
    return value instanceof Constant constant ? constant.bits() : parameter;
  }
}
