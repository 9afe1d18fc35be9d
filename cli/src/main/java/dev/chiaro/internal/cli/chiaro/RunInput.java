package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.FileListener;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.WritableFolders;
import java.io.PrintStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The input of a subcommand that runs its shaders once, with what they may read and write. */
final class RunInput extends ShaderInput {
  @Mixin HostValues given = new HostValues();
  @Mixin private WritableFolders writable = new WritableFolders();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fails if shading takes longer.")
  float timeout;

  @Override
  ShadingSystem.Builder configure(
      ShadingSystem.Builder setup, FileListener files, PrintStream err) {
    return writable.allowIn(super.configure(setup, files, err));
  }
}
