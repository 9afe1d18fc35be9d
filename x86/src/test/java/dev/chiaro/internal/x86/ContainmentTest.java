package dev.chiaro.internal.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Interpreter;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.x86.encode.InstructionSet;
import dev.chiaro.internal.x86.run.Pages;
import dev.chiaro.internal.x86.testing.MachineBackends;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Machine code cannot harm the process that runs it. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class ContainmentTest {
  private static final String ENDLESS =
      """
      declare writes @begun()
      define entry @main() {
        invoke @begun()
        loop ^0 () {
          repeat ^0
        }
        unreachable
      }
      """;

  static List<MachineBackend> backends() {
    return MachineBackends.ALL;
  }

  @ParameterizedTest
  @MethodSource("backends")
  void anIndexOutOfRangeStaysInItsArray(MachineBackend backend) {
    IrModule module =
        Runs.parse(
            """
            @i = input i32
            @before = output i32
            @array = output [40 x i32]
            @after = output i32
            define entry @main() {
              %i: i32 = load i32, @i
              store i32, @before, 1
              store i32, @after, 2
              %at: ptr(output) = gep [40 x i32], @array, %i
              %old: i32 = load i32, %at
              %new: i32 = add %old, 7
              store i32, %at, %new
              return
            }
            """);
    int[] indices = {40, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 20};
    assertEquals(
        Runs.outputs(new Interpreter(), module, 20, (_, _) -> 39).stream().sorted().toList(),
        Runs.outputs(backend, module, 20, (_, point) -> indices[point % 5]).stream()
            .sorted()
            .toList());
  }

  @ParameterizedTest
  @MethodSource("backends")
  void idleLanesNeitherWriteNorCall(MachineBackend backend) {
    IrModule module =
        Runs.parse(
            """
            @i = input i32
            @array = output [40 x i32]
            declare writes @tell(i32)
            define entry @main() {
              %i: i32 = load i32, @i
              %odd: i1 = eq %i, 1
              if ^0 %odd {
                %at: ptr(output) = gep [40 x i32], @array, %i
                store i32, %at, 7
                invoke @tell(%i)
                exit ^0
              } else {
                exit ^0
              }
              return
            }
            """);
    List<Integer> told = new ArrayList<>();
    Executor executor = Runs.executor(backend, module, _ -> (point, _, _) -> told.add(point));
    for (int point = 0; point < 32; point++) {
      executor.columns().setBits("i", 0, point, point % 2);
    }
    executor.run(5);
    assertEquals(List.of(1, 3), told);
    for (int point = 0; point < 32; point++) {
      assertEquals(0, executor.columns().bits("array", 0, point));
      assertEquals(told.contains(point) ? 7 : 0, executor.columns().bits("array", 1, point));
    }
  }

  @ParameterizedTest
  @MethodSource("backends")
  void deepCallsAndLargeArraysNeedNoStack(MachineBackend backend) throws Exception {
    StringBuilder text =
        new StringBuilder(
            "@out = output i32\n@big = local [100000 x i32]\ndeclare point @ask() -> (i32)\n");
    text.append(
        "define @f0() -> (i32) {\n%0: i32 = invoke @ask()\n%1: ptr(local) = gep [100000 x i32], @big, %0\n");
    text.append("store i32, %1, 1\n%2: i32 = load i32, %1\nreturn (%2)\n}\n");
    int depth = 20_000;
    for (int i = 1; i <= depth; i++) {
      text.append(
          "define @f%d() -> (i32) {\n%%0: i32 = call @f%d()\n%%1: i32 = add %%0, 1\nreturn (%%1)\n}\n"
              .formatted(i, i - 1));
    }
    text.append(
        "define entry @main() {\n%0: i32 = call @f"
            + depth
            + "()\nstore i32, @out, %0\nreturn\n}\n");
    Executor executor =
        DeepStack.call(
            () ->
                Runs.executor(
                    backend, Runs.parse(text.toString()), _ -> (_, _, out) -> out[0] = 99_999));
    FutureTask<Void> run = new FutureTask<>(() -> executor.run(3), null);
    Thread.ofPlatform().stackSize(160 << 10).start(run);
    run.get();
    assertEquals(depth + 1, executor.columns().bits("out", 0, 2));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void anExceptionInAServiceComesBackAndTheExecutorGoesOn(MachineBackend backend) {
    IrModule module =
        Runs.parse(
            """
            @out = output i32
            declare point @ask() -> (i32)
            define entry @main() {
              %0: i32 = invoke @ask()
              store i32, @out, %0
              return
            }
            """);
    Service picky = (point, _, out) -> out[0] = 60 / (20 - point);
    Executor executor = Runs.executor(backend, module, _ -> picky);
    assertThrows(ArithmeticException.class, () -> executor.run(30));
    executor.run(20);
    assertEquals(60, executor.columns().bits("out", 0, 19));
  }

  @ParameterizedTest
  @MethodSource("backends")
  void theCollectorRunsDuringAnEndlessLoopAndCancellingEndsIt(MachineBackend backend)
      throws Exception {
    CancelFlag cancellation = new CancelFlag();
    CountDownLatch begun = new CountDownLatch(1);
    Executor executor =
        backend
            .compile(Runs.parse(ENDLESS))
            .newExecutor(_ -> (_, _, _) -> begun.countDown(), cancellation);
    FutureTask<CancellationException> run =
        new FutureTask<>(() -> assertThrows(CancellationException.class, () -> executor.run(1)));
    Thread.ofPlatform().daemon().start(run);
    begun.await();
    System.gc();
    System.gc();
    assertFalse(run.isDone());
    cancellation.cancel();
    assertNotNull(run.get());
  }

  @Test
  void codeIsNeverWritableAndIsFreedWithItsLastUser() throws Exception {
    MemorySegment code =
        Pages.executable(
            new MachineBackend(InstructionSet.AVX2, 1).program(Runs.parse(ENDLESS)).bytes());
    long address = code.address();
    try {
      assertEquals("r-xp", permissionsAt(address));
    } finally {
      Reference.reachabilityFence(code);
    }
    code = null;
    for (int tries = 0; tries < 1000 && permissionsAt(address).equals("r-xp"); tries++) {
      System.gc();
    }
    assertNotEquals("r-xp", permissionsAt(address));
  }

  private static String permissionsAt(long address) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
      String[] fields = line.split("[- ]", 3);
      if (Long.parseUnsignedLong(fields[0], 16) <= address
          && address < Long.parseUnsignedLong(fields[1], 16)) {
        return fields[2].substring(0, 4);
      }
    }
    return "";
  }
}
