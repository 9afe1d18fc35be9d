package dev.chiaro.internal.cli.preview;

import dev.chiaro.FileListener;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * What the command line has asked the preview to show.
 *
 * @param file a {@code .osl} file, a {@code .oso} file or a serialized group
 * @param otherFlags the words of the flags that another command needs for the same picture, but for
 *     values
 * @param searchPath where shaders and images are sought: beside the file, and then in those of
 *     {@code -I}
 * @param values those of {@code --param}, in order
 * @param loader compiles the files as they are now, and prints their warnings
 */
public record Subject(
    Path file,
    List<String> otherFlags,
    List<Path> searchPath,
    Map<String, String> values,
    BiFunction<PrintStream, FileListener, Loaded> loader) {
  /**
   * A group and the systems that draw it.
   *
   * @param flat the system that loaded it, which suits the square
   * @param lit the path tracer's
   * @param silent another for the square, in which no shader can write a file
   */
  public record Loaded(
      ShaderGroup.Builder group,
      ShadingSystem flat,
      ShadingSystem lit,
      ShadingSystem silent,
      GivenValues given) {}
}
