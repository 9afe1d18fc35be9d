package dev.chiaro.internal.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.x86.testing.MachineBackends;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Runs IR as machine code of each form, and beside the interpreter. */
final class Runs {
  static final Linker NO_SERVICES = _ -> (_, _, _) -> {};

  private Runs() {}

  static IrModule parse(String text) {
    return IrParser.parse("test.ir", "chiaro-ir 1 pointers opaque\n" + text);
  }

  static Executor executor(Engine backend, IrModule module, Linker linker) {
    return backend.compile(module).newExecutor(linker, new CancelFlag());
  }

  /** Each output cell's bits, with one pattern for every NaN. Input k of a point is given. */
  static List<Integer> outputs(
      Engine backend, IrModule module, int points, IntBinaryOperator input) {
    Executor executor = executor(backend, module, NO_SERVICES);
    Columns columns = executor.columns();
    List<Root> roots = columns.roots();
    for (int k = 0; k < roots.size(); k++) {
      for (int point = 0; roots.get(k).space() == Space.INPUT && point < points; point++) {
        columns.setBits(roots.get(k).name(), 0, point, input.applyAsInt(k, point));
      }
    }
    executor.run(points);
    List<Integer> bits = new ArrayList<>();
    for (Root root : roots) {
      for (int cell = 0; root.space() == Space.OUTPUT && cell < root.layout().cells(); cell++) {
        for (int point = 0; point < points; point++) {
          int word = columns.bits(root.name(), cell, point);
          boolean isFloat = root.layout().cell(cell) == Type.Scalar.FLOAT;
          bits.add(isFloat ? Float.floatToIntBits(Float.intBitsToFloat(word)) : word);
        }
      }
    }
    return bits;
  }

  static void assertAsInterpreted(
      IrModule module, int points, IntBinaryOperator input, String what) {
    List<Integer> expected = outputs(new Interpreter(), module, points, input);
    for (MachineBackend backend : MachineBackends.ALL) {
      assertEquals(expected, outputs(backend, module, points, input), what + " on " + backend);
    }
  }
}
