package dev.chiaro.internal.cli;

import dev.chiaro.FileListener;
import dev.chiaro.internal.runtime.FileAccess;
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

  /** Those folders, and any that the command allows by itself. */
  public FileAccess access(FileListener listener, Path... others) {
    List<Path> all = new ArrayList<>(folders);
    all.addAll(List.of(others));
    return new FileAccess(all, listener);
  }
}
