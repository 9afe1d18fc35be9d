package dev.chiaro.internal.cli.chiaro;

import picocli.CommandLine.Option;

/** The {@code --timeout} of the subcommands that shade once. */
final class TimeLimit {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fails if shading takes longer.")
  private float seconds;

  float seconds() {
    return seconds;
  }
}
