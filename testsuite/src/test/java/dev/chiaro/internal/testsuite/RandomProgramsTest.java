package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.batched.WideBackend;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.lowering.GroupLowering;
import dev.chiaro.internal.lowering.Probe;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.optix.GpuBackend;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.passes.Pipeline;
import dev.chiaro.internal.passes.manager.Instrumentation;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import dev.chiaro.internal.x86.MachineBackend;
import dev.chiaro.internal.x86.testing.MachineBackends;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every back end, at every level, must give the bits and the printing of the unoptimised
 * interpreter. The properties {@code chiaro.programs}, {@code chiaro.firstSeed} and {@code
 * chiaro.points} make a longer run.
 */
class RandomProgramsTest {
  private static final int POINTS = Integer.getInteger("chiaro.points", 45);

  static LongStream seeds() {
    long first = Long.getLong("chiaro.firstSeed", 0);
    return LongStream.range(first, first + Long.getLong("chiaro.programs", 240));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void backEndsAndLevelsAgree(long seed) {
    GroupSpec spec = group(seed);
    Batches.Outcome expected =
        Batches.shade(
            Batches.compile(spec, CompiledGroup.optimize(spec, 0), new Interpreter()), POINTS);
    for (int level = 0; level <= 3; level++) {
      IrModule module = CompiledGroup.optimize(spec, level);
      Map<String, Engine> backends = new LinkedHashMap<>();
      backends.put("scalar", new ScalarBackend());
      for (MachineBackend backend : MachineBackends.ALL) {
        if (backend.lanes() == 1 || backend.lanes() == 8 << (seed + level) % 3) {
          backends.put(backend.toString(), backend);
        }
      }
      backends.put("loops", new WideBackend(KernelTier.LOOPS, 128));
      // Cold Vector API code is slow, so each program meets it and the interpreter at one level.
      if (level == seed % 4) {
        backends.put("fused", new WideBackend(KernelTier.FUSED, 128 << (seed % 3)));
        backends.put("interpreter", new Interpreter());
        backends.put("ptx", GpuBackend.of(seed % 8 < 4 ? Api.CUDA : Api.OPTIX));
      }
      for (Map.Entry<String, Engine> backend : backends.entrySet()) {
        Batches.Outcome outcome =
            Batches.shade(Batches.compile(spec, module, backend.getValue()), POINTS);
        assertTrue(
            expected.equals(outcome),
            backend.getKey() + " differs at level " + level + " for seed " + seed);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20})
  void everyPassKeepsTheIrValidAndItsTextParsesBack(long seed) {
    IrModule module = GroupLowering.lower(group(seed), Probe.NONE);
    Verifier.verify(module);
    Pipeline.parse("default<O3>,widen,gvn,dce").run(module, null, Instrumentation.verifyEach());
    String text = IrPrinter.print(module);
    assertEquals(text, IrPrinter.print(IrParser.parse("random.ir", text)));
  }

  /** One to four lazy layers, wired forwards at random. Some are twins, and some feed several. */
  static GroupSpec group(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    GroupBuilder group = Batches.newGroup();
    int layers = 1 + random.nextInt(4);
    for (int layer = 0; layer < layers; layer++) {
      group.addLayer(
          Batches.compile(RandomShader.source(4 * seed + random.nextInt(4))),
          ByteString.of("l" + layer),
          List.of());
      for (String input : List.of("a", "b")) {
        if (layer > 0 && random.nextInt(4) > 0) {
          group.connect(
              ByteString.of("l" + random.nextInt(layer)), "f", ByteString.of("l" + layer), input);
        }
      }
    }
    List.of("f", "i", "Cout").forEach(output -> group.addOutput(group.find(output).getFirst()));
    return group.build();
  }
}
