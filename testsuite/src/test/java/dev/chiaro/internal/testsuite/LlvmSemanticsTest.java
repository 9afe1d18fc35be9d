package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.llvm.Linkage;
import dev.chiaro.internal.ir.llvm.LlvmPrinter;
import dev.chiaro.internal.ir.llvm.Target;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.lowering.strings.FarmHash;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Compiled LLVM text does what the interpreter does, where LLVM's own instructions would not. */
class LlvmSemanticsTest {
  private static final List<String> INPUTS = List.of("a", "b", "c");

  private static final int[] EDGES =
      IntStream.concat(
              IntStream.of(0, 1, -1, 7, -7, 31, 32, 33, Integer.MIN_VALUE, Integer.MAX_VALUE),
              Stream.of(
                      1f,
                      -2.5f,
                      0.1f,
                      1 + 0x1p-12f,
                      0x1p31f,
                      -0x1p31f,
                      Math.nextDown(0x1p31f),
                      -3e9f,
                      Float.MAX_VALUE,
                      Float.POSITIVE_INFINITY,
                      Float.NEGATIVE_INFINITY)
                  .mapToInt(Float::floatToRawIntBits))
          .toArray();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, -O0", "1, -O2", "5, -O0", "8, -O2"})
  void everyPrimitiveKeepsItsBitsAtTheEdges(int lanes, String level) throws IOException {
    IrModule module = IrParser.parse("primitives.ir", allPrimitives());
    String expected = interpret(module);
    if (lanes > 1) {
      Pipeline.parse("widen<lanes=" + lanes + ">").run(module, null);
    }
    assertEquals(expected, natively(module, lanes, level));
  }

  @ParameterizedTest
  @EnumSource
  void structArgumentsKeepTheirTypesAndMeaning(PointerMode pointers) throws IOException {
    String source = Files.readString(Harness.resource("export/structs.ir"));
    IrModule module = IrParser.parseTrusted("structs.ir", source, pointers);
    Verifier.verify(module);
    assertEquals(interpret(module), natively(module, 1, "-O2"));

    Path opt = Tools.packaged(pointers == PointerMode.TYPED ? "opt-14" : "opt-19");
    for (Target target : Target.values()) {
      String read = Tools.run(opt, "-passes=verify", "-S", print(module, target, 1));
      assertTrue(
          read.contains(" sret({ i32, i32 }) ") && read.contains(" byval({ i32, i32 }) "), read);
    }
  }

  @Test
  void deepNestingGivesTextOfLinearSize() throws IOException {
    int depth = 10_000;
    StringBuilder text =
        new StringBuilder("chiaro-ir 1 pointers opaque @a = input i32 @out = output i32");
    text.append(" define entry @main() { %a: i32 = load i32, @a %c: i1 = lt %a, 0\n");
    for (int i = 0; i < depth; i++) {
      text.append(
          "loop ^l%1$d () { if ^i%1$d %%c { repeat ^l%1$d } else { exit ^i%1$d }\n".formatted(i));
    }
    text.append("store i32, @out, %a\n").repeat("return }", depth + 1);
    Path file =
        DeepStack.call(
            () ->
                assertDoesNotThrow(
                    () -> print(IrParser.parse("deep.ir", text.toString()), Target.HOST, 1)));
    assertTrue(Files.size(file) < 400L * depth);
    assertEquals(
        "", Tools.run(Tools.packaged("opt-19"), "-passes=verify", "-disable-output", file));
  }

  /** Stores each primitive's result on the three inputs, with one bit pattern for every NaN. */
  private static String allPrimitives() {
    List<Primitive> primitives =
        Stream.of(Primitive.values())
            .filter(primitive -> !primitive.isLaneOperation() && !primitive.isDerivativeMarker())
            .toList();
    String array = "[" + primitives.size() + " x i32]";
    StringBuilder roots = new StringBuilder("@out = output " + array + "\n");
    StringBuilder body = new StringBuilder();
    for (String name : INPUTS) {
      roots.append("@" + name + " = input i32\n");
      body.append(
          """
          %N.i32: i32 = load i32, @N
          %N.float: float = frombits %N.i32
          %N.i1: i1 = lt %N.i32, 0
          %N.str: str = select %N.i1, "minus", "plus"
          """
              .replace("N", name));
    }
    for (Primitive primitive : primitives) {
      List<IrValue> examples = new ArrayList<>();
      StringJoiner operands = new StringJoiner(", ");
      for (int i = 0; i < primitive.arity(); i++) {
        Scalar type = Objects.requireNonNullElse(primitive.operand(i), Scalar.FLOAT);
        examples.add(Constant.zero(type));
        operands.add("%" + INPUTS.get(i) + "." + type);
      }
      Scalar result = (Scalar) primitive.resultType(examples);
      String toInt =
          switch (result) {
            case BOOL -> "%P.out: i32 = select %P, 1, 0";
            case FLOAT ->
                "%P.ok: i1 = feq %P, %P %P.raw: i32 = bits %P %P.out: i32 = select %P.ok, %P.raw,"
                    + " -1";
            default -> "%P.out: i32 = add %P, 0";
          };
      String lines =
          "%%P: %s = P %s\n%s\n%%P.at: ptr(output) = gep %s, @out, %d\nstore i32, %%P.at, %%P.out\n"
              .formatted(result, operands, toInt, array, primitives.indexOf(primitive));
      body.append(lines.replace("P", primitive.toString()));
    }
    return "chiaro-ir 1 pointers opaque\n" + roots + "define entry @main() {\n" + body + "return }";
  }

  private static List<int[]> triples() {
    List<int[]> triples = new ArrayList<>();
    for (int a : EDGES) {
      for (int b : EDGES) {
        // The third is minus the rounded product, so that only a fused multiply-add leaves a rest.
        float product = Float.intBitsToFloat(a) * Float.intBitsToFloat(b);
        triples.add(new int[] {a, b, Float.floatToRawIntBits(-product)});
      }
    }
    return triples;
  }

  private static Root output(IrModule module) {
    return module.roots().stream()
        .filter(root -> root.space() == Space.OUTPUT)
        .findAny()
        .orElseThrow();
  }

  private static String interpret(IrModule module) {
    Executor executor =
        new Interpreter().compile(module).newExecutor(_ -> (_, _, _) -> {}, new CancelFlag());
    Columns columns = executor.columns();
    StringBuilder text = new StringBuilder();
    for (int[] triple : triples()) {
      for (int i = 0; i < triple.length && columns.has(INPUTS.get(i)); i++) {
        columns.setBits(INPUTS.get(i), 0, 0, triple[i]);
      }
      executor.run(1);
      for (int cell = 0; cell < output(module).layout().cells(); cell++) {
        text.append(columns.bits("out", cell, 0)).append('\n');
      }
    }
    return text.toString();
  }

  private Path print(IrModule module, Target target, int lanes) throws IOException {
    Type cell = lanes > 1 ? new Type.Wide(Scalar.INT, lanes) : Scalar.INT;
    List<Root> members = new ArrayList<>(List.of(output(module)));
    INPUTS.forEach(name -> members.add(module.root(name, Space.INPUT, cell)));
    Linkage linkage = new Linkage("run", members, Extern::name, FarmHash::of);
    return Files.writeString(
        folder.resolve("run.ll"), LlvmPrinter.print(module, target, linkage).text());
  }

  private String natively(IrModule module, int lanes, String level) throws IOException {
    Path program = folder.resolve("program");
    Tools.run(
        Tools.packaged("clang-19"),
        level,
        "-DLANES=" + lanes,
        "-DOUTPUTS=" + output(module).layout().cells(),
        Harness.resource("export/cells.c"),
        print(module, Target.HOST, lanes),
        "-lm",
        "-o",
        program);
    List<String> lines = triples().stream().map(in -> in[0] + " " + in[1] + " " + in[2]).toList();
    return Tools.run(program, Files.write(folder.resolve("inputs"), lines));
  }
}
