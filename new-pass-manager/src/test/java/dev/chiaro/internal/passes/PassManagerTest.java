package dev.chiaro.internal.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.passes.manager.Analysis;
import dev.chiaro.internal.passes.manager.Instrumentation;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import dev.chiaro.internal.passes.manager.PassTimes;
import dev.chiaro.internal.passes.manager.PipelineStep;
import dev.chiaro.internal.passes.transform.Simplify;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PassManagerTest {
  private static final String TEXT =
      """
      chiaro-ir 1 pointers opaque
      @x = input float
      @out = output float
      define entry @main() {
        %x: float = load float, @x
        %seeded: float = dual %x, 1.0, 0.5
        %dead: float = fneg %x
        %square: float = fmul %seeded, %seeded
        %root: float = sqrt %seeded
        %ratio: float = fdiv %square, %root
        %rate: float = dy %ratio
        store float, @out, %rate
        return
      }
      """;

  private final IrModule module = IrParser.parse("test.ir", TEXT);
  private int computed;

  @Test
  void anAnalysisIsKeptUntilAPassChangesTheModuleWithoutPreservingIt() {
    Analysis.OfModule<Integer> analysis = _ -> ++computed;
    PipelineStep asks = onModule(context -> context.get(analysis));
    Pass.OfFunction preserving =
        new Pass.OfFunction() {
          @Override
          public Set<Analysis.OfModule<?>> preserves() {
            return Set.of(analysis);
          }

          @Override
          public Function run(Function function, PassContext context) {
            return new Simplify().run(function, context);
          }
        };
    new Pipeline(List.of(asks, onEach((function, _) -> function), asks, onEach(preserving), asks))
        .run(module, null);
    assertEquals(1, computed);
    new Pipeline(List.of(asks, onEach(new Simplify()), asks)).run(module, null);
    assertEquals(3, computed);
  }

  @Test
  void aFunctionAnalysisIsKeptUntilItsFunctionChanges() {
    Analysis.OfFunction<Integer> analysis = (_, _) -> ++computed;
    PipelineStep asks = onModule(context -> context.get(analysis, module.entry()));
    new Pipeline(List.of(asks, asks, onEach(new Simplify()), asks, asks)).run(module, null);
    assertEquals(2, computed);
  }

  @Test
  void bisectingSkipsOnlyOptionalPasses() {
    StringBuilder log = new StringBuilder();
    Pipeline.parse("gvn,function(dce),differentiate")
        .run(module, null, Instrumentation.bisect(1, log::append));
    assertEquals(
        "bisect: running 1: gvn on @main\nbisect: skipping 2: dce on @main\n", log.toString());
    String text = IrPrinter.print(module);
    assertTrue(text.contains("fneg") && !text.contains("dual"), text);
  }

  @Test
  void printsAndTimesPasses() {
    StringBuilder printed = new StringBuilder();
    PassTimes times = new PassTimes();
    Pipeline.parse("module(gvn, dce)")
        .run(module, null, Instrumentation.printAfter("dce"::equals, printed::append), times);
    assertEquals("; after dce\n" + IrPrinter.print(module.entry()), printed.toString());
    assertTrue(
        times.report().matches("(?s) +[\\d.]+ ms  gvn\n +[\\d.]+ ms  dce\n +[\\d.]+ ms  total\n"),
        times.report());
  }

  @Test
  void verifyingBlamesThePassThatBrokeTheModule() {
    Pipeline broken =
        new Pipeline(
            List.of(
                onEach(
                    (function, context) -> {
                      LlvmUtil out = context.newBuilder();
                      out.opReturn(List.of(Constant.of(1)));
                      return out.finish(function.name(), function.kind(), function.results());
                    })));
    assertEquals(
        "after mine: the number of values is 1, not 0 (line 2 of @main: return (1))",
        assertThrows(
                IllegalStateException.class,
                () -> broken.run(module, null, Instrumentation.verifyEach()))
            .getMessage());
  }

  /** x^1.5 has the slope 1.5 sqrt(x), and the seed halves it. The first two points are negative. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 10, 11, 12, 13})
  void everyLevelGivesTheRightDerivative(int level) {
    Pipeline.ofLevel(level).run(module, null, Instrumentation.verifyEach());
    List<String> outputs = PassFilesTest.trace(module);
    for (int point = 2; point < outputs.size(); point++) {
      float rate = Float.parseFloat(outputs.get(point).substring((point + "out").length()));
      assertEquals(0.75 * Math.sqrt(point * 0.375 - 0.5), rate, 1e-6);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gvn,dcee | column 5: unknown pass 'dcee'
          function(inline) | column 10: 'inline' is a module pass, so it cannot stand in function(...)
          function(gvn | column 13: expected ')'
          default<O4> | column 9: the level must be O0 to O3, or O10 to O13
          unroll<size=3> | column 8: 'unroll' has no option 'size'
          widen<lanes=0> | column 7: 'lanes' takes a number from 1 to 4096
          gvn dce | column 5: expected ',' or the end
          """)
  void aWrongPipelineIsExplained(String text, String message) {
    assertEquals(
        "pipeline '" + text + "', " + message,
        assertThrows(IrException.class, () -> Pipeline.parse(text)).getMessage());
  }

  private static PipelineStep onModule(Pass.OfModule pass) {
    return new PipelineStep.OnModule(new PipelineStep.Named<>("mine", pass));
  }

  private static PipelineStep onEach(Pass.OfFunction pass) {
    return new PipelineStep.OnEachFunction(List.of(new PipelineStep.Named<>("mine", pass)));
  }
}
