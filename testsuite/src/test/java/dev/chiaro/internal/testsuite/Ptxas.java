package dev.chiaro.internal.testsuite;

import dev.chiaro.internal.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs NVIDIA's assembler on our PTX. */
final class Ptxas {
  /** A call of one of OptiX's intrinsics, with any results, its name and its arguments. */
  private static final Pattern INTRINSIC =
      Pattern.compile("call (?:\\((.*)\\), )?_optix_\\w+, \\((.*)\\);");

  private Ptxas() {}

  static boolean isInstalled() {
    return Tools.hasCuda("bin/ptxas");
  }

  /**
   * Only OptiX knows its intrinsics. Each result is read from memory instead, so that no code goes.
   */
  private static String standIn(MatchResult call) {
    return call.group(1) == null
        ? ""
        : Arrays.stream(call.group(1).split(", ", -1))
            .map(
                result ->
                    "ld.volatile.global.b"
                        + (result.startsWith("%rd") ? 64 : 32)
                        + " "
                        + result
                        + ", [unknown];")
            .collect(Collectors.joining());
  }

  /** Assembles for the oldest supported GPU and a recent one, and gives both verbose logs. */
  static String assemble(String ptx, Path folder) {
    Path tool = Tools.cuda("bin/ptxas");
    Path file = folder.resolve("assembled.ptx");
    boolean isOptix = ptx.contains("__raygen__");
    try {
      Files.writeString(
          file,
          INTRINSIC
              .matcher(ptx)
              .replaceAll(Ptxas::standIn)
              .replaceFirst("(?m)^\\.address_size 64\n", "$0.global .b64 unknown;\n"));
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
