package dev.chiaro.internal.cli.preview;

import dev.chiaro.FileListener;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.renderer.scene.GivenValues;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the command line has asked the preview to show. */
public interface Subject {
  /** A {@code .osl} file, a {@code .oso} file or a serialized group. */
  Path file();

  /** The words of the flags that another command needs for the same picture, but for values. */
  List<String> otherFlags();

  /** Where shaders and images are sought: beside the file, and then in those of {@code -I}. */
  List<Path> searchPath();

  /** Those of {@code --param}, in order. */
  Map<String, String> values();

  /** Compiles the files as they are now. */
  Loaded load(PrintStream warnings, FileListener files);

  /**
   * A group and the systems that draw it.
   *
   * @param flat the system that loaded it, which suits the square
   * @param lit the path tracer's
   * @param silent another for the square, in which no shader can write a file
   */
  record Loaded(
      ShaderGroup.Builder group,
      ShadingSystem flat,
      ShadingSystem lit,
      ShadingSystem silent,
      GivenValues given) {}
}
