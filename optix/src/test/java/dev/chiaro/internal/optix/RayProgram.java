package dev.chiaro.internal.optix;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.text.IrParser;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import dev.chiaro.internal.runtime.kernel.KernelCompiler;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;

/**
 * A small kernel for OptiX. Sample {@code s} of a pixel casts a ray down z, from {@code s}, at a
 * row of triangles. It gives the distance plus what a group has left in the own block.
 */
final class RayProgram {
  static final int SAMPLES = 4;
  static final float LEFT = 100;

  private static final String KERNELS =
      """
      #define INTRINSIC [[ int builtin = 1 ]]
      void get_column(int at, output float value) INTRINSIC;
      void put_word(int at, float value) INTRINSIC;
      void next_item(output int item) INTRINSIC;
      void put_result(int at, float value) INTRINSIC;
      void call_group(int number) INTRINSIC;
      void cast_ray(vector origin, vector direction, float near, float far, int skip, int also_skip,
                    int any_will_do, output int triangle, output float length) INTRINSIC;

      void group() [[ int export = 1, int kernel = 1 ]] { put_word(0, 100.0); }

      void rays(int first_pixel, int items) [[ int export = 1, int kernel = 1 ]] {
          int item, triangle;
          float length, left;
          for (next_item(item); item < items; next_item(item)) {
              vector origin = vector((float)(first_pixel + item / 4) + 0.25, 0.25, (float)(item % 4));
              cast_ray(origin, vector(0, 0, -1), 0.0, 1e9, 1, -1, 0, triangle, length);
              call_group(0);
              get_column(0, left);
              if (triangle < 0) length = 0.0;
              put_result(16 + item, left + length);
          }
      }
      """;

  private RayProgram() {}

  /**
   * Triangle {@code t} lies under pixel {@code t}, at the depth {@code 1 + t}. Rays skip the
   * second.
   */
  static DeviceProgram of(int triangles) {
    Map<String, String> texts = KernelCompiler.compile(KERNELS, List.of());
    MemorySegment corners = Arena.ofAuto().allocate(JAVA_FLOAT, 9L * triangles);
    for (int t = 0; t < triangles; t++) {
      float z = -1f - t;
      MemorySegment.copy(
          new float[] {t, 0, z, t + 1f, 0, z, t, 1, z}, 0, corners, JAVA_FLOAT, 36L * t, 9);
    }
    return new DeviceProgram(
        parse(texts.get("rays")),
        List.of(parse(texts.get("group"))),
        new WordBlock(1 << 20).memory(),
        1,
        corners);
  }

  private static IrModule parse(String text) {
    return IrParser.parseTrusted("a kernel", text, PointerMode.OPAQUE);
  }
}
