package dev.chiaro.internal.cli;

import dev.chiaro.ShadingSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag by which a user lets shaders write files. */
public final class WritableFolders {
  @Option(
      names = "--allow-writes",
      paramLabel = "FOLDER",
      description = "Lets fprintf and pointcloud_write write below this folder; may be repeated.")
  private List<Path> folders = new ArrayList<>();

  public ShadingSystem.Builder allowIn(ShadingSystem.Builder setup) {
    folders.forEach(setup::allowWrites);
    return setup;
  }
}
