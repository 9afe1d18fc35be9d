package dev.chiaro.internal.optix.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** PTX text with the names of its entry points, which is all that a device needs of a program. */
public sealed interface Launchable {
  String text();

  /** A CUDA kernel with one parameter. */
  record CudaEntry(String text, String name) implements Launchable {}

  /**
   * The programs of an OptiX pipeline.
   *
   * @param parameters the variable that gets the launch's parameters
   * @param hits null if it casts no rays
   * @param callables in the order of the binding table
   */
  record Pipeline(
      String text,
      String rayGeneration,
      String parameters,
      String miss,
      @Nullable Hits hits,
      List<String> callables)
      implements Launchable {}

  /** The programs of the one hit group, and how many values a ray carries. */
  record Hits(String closest, String any, int payloadValues) {}
}
