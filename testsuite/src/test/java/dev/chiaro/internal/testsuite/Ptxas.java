package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs NVIDIA's assembler on our PTX. */
final class Ptxas {
  /** What OptiX itself would supply. */
  private static final String INTRINSICS =
      """
      .extern .func (.param .b32 index) _optix_get_launch_index_x();
      .extern .func (.param .b64 address) _optix_call_direct_callable(.param .b32 slot);
      """;

  private Ptxas() {}

  static boolean isInstalled() {
    return Tools.hasCuda("bin/ptxas");
  }

  /** Assembles for the oldest supported GPU and a recent one, and gives both verbose logs. */
  static String assemble(String ptx, Path folder) {
    Path tool = Tools.cuda("bin/ptxas");
    Path file = folder.resolve("assembled.ptx");
    boolean isOptix = ptx.contains("__raygen__");
    try {
      Files.writeString(
          file, isOptix ? ptx.replaceFirst("(?m)^\\.address_size 64\n", "$0" + INTRINSICS) : ptx);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Stream.of("sm_75", "sm_90")
        .parallel()
        .map(
            gpu ->
                Tools.run(
                    tool,
                    isOptix ? "-c" : "-O3",
                    "-v",
                    "-arch",
                    gpu,
                    file,
                    "-o",
                    folder.resolve(gpu)))
        .collect(Collectors.joining());
  }
}
