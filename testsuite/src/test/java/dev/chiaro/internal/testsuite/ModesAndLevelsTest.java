package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.scalar.ScalarBackend;
import dev.chiaro.internal.testing.Batches;
import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither the pointer mode nor the level changes a result. */
class ModesAndLevelsTest {
  private static final Path INDEXED = Harness.resource("export/indexed.osl");

  @TempDir Path folder;

  @Test
  void bothModesCompileSideBySideAndGiveTheSameBits() throws Exception {
    CyclicBarrier together = new CyclicBarrier(2);
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      for (String name : List.of("export/indexed.osl", "bench/cobbles.osl", "bench/hammered.osl")) {
        Future<Batches.Outcome> opaque =
            threads.submit(() -> shade(name, PointerMode.OPAQUE, together));
        Future<Batches.Outcome> typed =
            threads.submit(() -> shade(name, PointerMode.TYPED, together));
        assertEquals(opaque.get(), typed.get());
        assertTrue(new HashSet<>(typed.get().bits()).size() > 20, "the picture must not be flat");
      }
    }
  }

  private static Batches.Outcome shade(String name, PointerMode mode, CyclicBarrier together)
      throws InterruptedException, BrokenBarrierException {
    together.await();
    GroupSpec spec =
        Internals.get()
            .spec(
                Samples.ofFile(
                    Samples.newSystem().option("pointers", mode.toString()).build(), name));
    Engine checked =
        module -> {
          assertEquals(mode, module.pointers());
          Verifier.verify(module);
          return new ScalarBackend().compile(module);
        };
    return Batches.shade(spec, 2, checked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          "" | -O2 | chiaro-ir 1 pointers opaque
          typed | -O2 | chiaro-ir 1 pointers typed
          typed | --pointers=opaque | chiaro-ir 1 pointers opaque
          fat | -O2 | error: CHIARO_POINTERS must be opaque or typed, not 'fat'
          """)
  void theEnvironmentGivesOnlyTheDefaultMode(String setting, String flag, String firstLine)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "chiaro",
            "emit",
            flag,
            INDEXED.toString());
    command.environment().put("CHIARO_POINTERS", setting);
    Process process = command.redirectErrorStream(true).start();
    assertEquals(firstLine, process.inputReader(UTF_8).lines().toList().getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {"export/indexed.osl", "bench/blobs.osl", "bench/hammered.osl"})
  void everyLevelOfTestshadeWritesTheSamePicture(String name) throws IOException {
    Path source = Harness.resource(name);
    Harness harness = new Harness(folder).add(Files.readString(source));
    Path picture = folder.resolve("out.exr");
    String shader = source.getFileName().toString().replace(".osl", "");
    Set<String> outcomes = new HashSet<>();
    for (int level : List.of(0, 1, 2, 3, 10, 11, 12, 13)) {
      Files.deleteIfExists(picture);
      String printed =
          harness.shade(
              "-g 9 7 --llvm_opt " + level + " -d float -o Cout " + picture + " " + shader);
      outcomes.add(printed + Files.readString(picture, ISO_8859_1));
    }
    assertEquals(1, outcomes.size());
  }

  /** Only from level 2 is the loop unrolled, which shows that {@code u} is never read. */
  @ParameterizedTest
  @CsvSource({"0, 1", "1, 1", "2, 0", "3, 0", "10, 1", "11, 1", "12, 0", "13, 0"})
  void theLevelReachesThePassManager(String level, int globals) {
    String code =
        "float k = 1; for (int i = 0; i < 3; ++i) k *= 2; printf(\"%g\", k == 8 ? 1 : u);";
    Result result =
        Harness.command("testshade", "-O1", "--llvm_opt", level, "--debug", "--expr", code);
    assertTrue(result.text().contains("Need " + globals + " globals"), result.text());
  }

  @Test
  void anUnknownLevelIsAnError() {
    assertEquals(
        new Result(1, "ERROR: the level must be 0 to 3, or 10 to 13, not 4\n"),
        Harness.command("testshade", "--llvm_opt", "4", "--expr", "result = 1"));
  }
}
