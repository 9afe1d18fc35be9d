package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.batched.WideBackend;
import dev.chiaro.internal.batched.kernel.KernelTier;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.runtime.scalar.ShaderClasses;
import dev.chiaro.internal.testing.Batches;
import dev.chiaro.internal.x86.MachineBackend;
import dev.chiaro.internal.x86.testing.MachineBackends;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The back ends agree on real shaders, and hold up at sizes that make them split and cut. */
class BackEndsTest {
  @ParameterizedTest
  @ValueSource(strings = {"blobs", "clouds", "cobbles", "hammered", "ocean", "network"})
  void allGiveTheSameBitsOnTheBenchmarks(String name) {
    GroupSpec spec = Samples.benchmark(name);
    Batches.Outcome expected = Batches.shade(spec, 0, new Interpreter());
    assertTrue(new HashSet<>(expected.bits()).size() > 50, "the picture must not be flat");
    assertEquals(expected, Batches.shade(spec, 2, new Interpreter()));
    assertEquals(expected, Batches.shade(spec, 2, new ScalarBackend()));
    for (MachineBackend backend : MachineBackends.ALL) {
      assertEquals(expected, Batches.shade(spec, 2, backend), backend.toString());
    }
    for (int bits : List.of(128, 256, 512)) {
      assertEquals(
          expected,
          Batches.shade(spec, 2, new WideBackend(KernelTier.LOOPS, bits)),
          "loops at " + bits);
      assertEquals(
          expected,
          Batches.shade(spec, 2, new WideBackend(KernelTier.FUSED, bits)),
          "fused at " + bits);
    }
  }

  @Test
  void longCodeWithJumpsAcrossMethodsAgrees() {
    StringBuilder source =
        new StringBuilder("shader test(output color Cout = 0) {\nfloat x = u, y = v;\n");
    source.append("for (int i = 0; i < 2 + 3 * u; ++i) {\n");
    for (int line = 0; line < 1500; line++) {
      source.append("x = x * 0.999 + y * 0.00%d; y = y * 0.99 + x * 0.01;\n".formatted(line % 9));
      if (line % 200 == 199) {
        String jump = List.of("break", "continue", "return").get(line / 200 % 3);
        source.append("Cout += x; if (mod(y * %d, 1) < 0.1) %s;\n".formatted(line, jump));
      }
    }
    IrModule module = assertAllAgree(source + "}\nCout[1] = y;\n}");
    int methods = 0;
    for (byte[] file : new ShaderClasses(module).files().values()) {
      for (MethodModel method : ClassFile.of().parse(file).methods()) {
        int length = method.findAttribute(Attributes.code()).orElseThrow().codeLength();
        assertTrue(length < 8000, "HotSpot would not compile " + length + " bytes");
        methods++;
      }
    }
    assertTrue(methods > 20);
  }

  @Test
  void aLongElseIfChainAgrees() {
    StringBuilder source =
        new StringBuilder("shader test(output color Cout = 0) {\nint k = int(u * 400);\n");
    for (int branch = 0; branch < 400; branch++) {
      source.append("if (k == %d) Cout = v * %d;\nelse ".formatted(branch, branch + 2));
    }
    assertAllAgree(source + "Cout = -1;\n}");
  }

  @Test
  void sparseLanesArePackedForCostlyBranchesCallsAndLoops() {
    assertAllAgree(
        """
        shader test(output color Cout = 0) {
          float die = hashnoise(u, v), sum = u;
          if (die < 0.2) {
            sum += noise("perlin", P * sum);
            if (die < 0.05) Cout[1] = noise("simplex", P + sum) * sin(v);
          }
          for (int i = 0; i < 1 / (0.02 + die); ++i) {
            sum += noise("perlin", P * i + sum);
            if (sum > 2) break;
            if (i == 7) printf("%g", sum);
          }
          if (die > 0.9) Cout[2] = noise("gabor", P * 5, "impulses", 2);
          Cout[0] = sum;
        }\
        """);
  }

  @Test
  void loopsThatThinOutStayPackedWhileLanesLeaveInEveryWay() {
    assertAllAgree(
        """
        float wander(float start, output float steps) {
          float x = start;
          for (int i = 0; i < 90; ++i) {
            for (int j = 0; j < 40 * x; ++j) {
              x = mod(x * 7.3 + 0.1, 1);
              if (x < 0.004) return i;
              if (x > 0.95) continue;
              steps += 1;
            }
            if (x > 0.93) break;
          }
          return -x;
        }
        shader test(output color Cout = 0) {
          float die = hashnoise(u, v), steps = 0;
          Cout[0] = wander(die, steps);
          Cout[1] = steps;
          int throws = 0;
          do {
            die = mod(die * 9.7 + v, 1);
            Cout[2] += die;
            if (die < 0.002) exit();
          } while (die < 0.97 && ++throws < 300);
          Cout *= 2;
        }\
        """);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 8, 9, 20})
  void arraysOfEachLengthAgreeUnderVaryingIndices(int length) {
    assertAllAgree(
        """
        shader test(output color Cout = 0) {
          float a[N]; int n[N]; string names[3] = {"a", "bb", "ccc"};
          for (int i = 0; i < N; ++i) { a[i] = u * i; n[i] = i; }
          for (int k = 0; k < 4; ++k) {
            int i = int(hashnoise(u, v + k) * N);
            if (hashnoise(v, u + k) < 0.6) { a[i] += v; n[(i + k) % N] += strlen(names[i % 3]); }
            Cout += color(a[n[i] % N], n[i], a[i & 31]);
          }
          Cout[0] += a[int(u * (N + 2)) - 1];
        }\
        """
            .replace("N", Integer.toString(length)));
  }

  @Test
  void aLargeArrayShrinksTheBatch() {
    assertAllAgree(
        """
        shader test(output color Cout = 0) {
          float big[40000];
          big[int(u * 39999)] = v;
          Cout = big[int(u * 39999)] + big[int(v * 100)];
        }\
        """);
  }

  @Test
  void anEndlessLoopCanBeCancelledOnEveryBackEnd() {
    GroupSpec spec = group("shader test(output color Cout = 0) { while (u >= 0) Cout += v; }");
    List<Engine> backends = new ArrayList<>(MachineBackends.USUAL);
    backends.addAll(
        List.of(new Interpreter(), new ScalarBackend(), new WideBackend(KernelTier.LOOPS, 256)));
    for (Engine backend : backends) {
      CancelFlag cancellation = new CancelFlag();
      Executor executor =
          backend
              .compile(CompiledGroup.optimize(spec, 2))
              .newExecutor(extern -> (_, _, _) -> {}, cancellation);
      Thread.ofPlatform()
          .start(
              () -> {
                LockSupport.parkNanos(20_000_000);
                cancellation.cancel();
              });
      assertThrows(CancellationException.class, () -> executor.run(5));
    }
  }

  private static IrModule assertAllAgree(String source) {
    GroupSpec spec = group(source);
    Batches.Outcome expected = Batches.shade(spec, 2, new Interpreter());
    assertEquals(expected, Batches.shade(spec, 2, new ScalarBackend()));
    assertEquals(expected, Batches.shade(spec, 2, new WideBackend(KernelTier.LOOPS, 256)));
    for (MachineBackend backend : MachineBackends.USUAL) {
      assertEquals(expected, Batches.shade(spec, 2, backend), backend.toString());
    }
    return CompiledGroup.optimize(spec, 2);
  }

  private static GroupSpec group(String source) {
    return Batches.group(source, "Cout");
  }
}
