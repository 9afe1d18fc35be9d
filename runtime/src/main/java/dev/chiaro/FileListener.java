package dev.chiaro;

import java.nio.file.Path;
import java.util.List;

/**
 * Hears of the files that a system uses, so that a host can track what a picture depends on. It is
 * called from any thread, before the file is opened, and may hear of a file more than once. An
 * exception keeps the file from being used, and passes to the caller.
 */
public interface FileListener {
  /** A shader, a header or a serialized group is sought at this path, which need not exist. */
  default void source(Path file) {}

  /**
   * A shader asks for an image, a point cloud or an XML dictionary.
   *
   * @param name as the shader gave it
   * @param files what the name stands for: none if it is missing, and several for a UDIM set
   */
  default void data(String name, List<Path> files) {}

  /** A shader writes a file in a folder that {@link ShadingSystem.Builder#allowWrites} allows. */
  default void written(Path file) {}
}
