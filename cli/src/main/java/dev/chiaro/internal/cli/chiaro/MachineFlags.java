package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.Backend;
import picocli.CommandLine.Option;

/** The flags that say what a picture is computed on. None of them changes a pixel. */
final class MachineFlags {
  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "wide (the default), scalar, vectors, bytecode, cuda or optix.")
  Backend backend = Backend.WIDE;

  @Option(
      names = "--threads",
      paramLabel = "COUNT",
      description = "Threads to work on (default: one for each core).")
  int threads;

  @Option(names = "--runstats", description = "Prints the figures of the image cache.")
  boolean printsStatistics;
}
