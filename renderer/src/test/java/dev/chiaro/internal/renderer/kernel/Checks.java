package dev.chiaro.internal.renderer.kernel;

import static org.junit.jupiter.api.Assertions.fail;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.closure.ClosureRoom;
import dev.chiaro.internal.renderer.geometry.Bvh;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Camera;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneGroups;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.shading.Stage;
import dev.chiaro.internal.runtime.kernel.BlockKernel;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs the kernels of {@code checks.h}, with a row of floats for each point. */
final class Checks {
  /** With the code of every closure, so that all tests share what is compiled. */
  static final KernelSet KERNELS = new KernelSet(Backend.WIDE, 256, 256, -1, true);

  private static final int RESULTS = 6;
  private static final Map<String, String> TEXTS =
      KernelBuilder.compile(Path.of("."), "#include \"../../test/osl/checks.h\"\n");
  private static final Map<String, BlockKernel> COMPILED = new ConcurrentHashMap<>();

  private Checks() {}

  static BlockKernel kernel(String name, Backend backend) {
    return COMPILED.computeIfAbsent(
        name + backend, _ -> new BlockKernel(TEXTS.get(name), KERNELS.constants(), backend));
  }

  /** A stage with one material, if any, and the code of tables only for that. */
  static Stage stage(Mesh mesh, @Nullable ShaderGroup group) {
    Settings settings = new Settings(1, 1).walks(false);
    Scene scene =
        new Scene(
            Camera.looking(Vec3.ZERO, Vec3.Z, new Vec3(0, 1, 0), 90),
            mesh,
            List.of(new Scene.Material(group, null, false)),
            null,
            new SceneGroups(List.of()));
    ClosureRoom room = ClosureRoom.of(scene.surfaces());
    KernelSet used = new KernelSet(Backend.WIDE, 256, 256, room.kinds(), false);
    SceneMemory memory = new SceneMemory(scene, settings, used, Bvh.of(mesh), new int[0]);
    return new Stage(
        scene, settings, room, KERNELS, memory, new Cancellation(), report -> fail(report.text()));
  }

  static float[][] numbers(int count) {
    float[][] rows = new float[count][];
    Arrays.setAll(rows, i -> new float[] {i});
    return rows;
  }

  static float[][] run(String name, Backend backend, WordBlock scene, float[][] inputs) {
    WordBlock own = new WordBlock(8 * KERNELS.pathStride());
    FloatBuffer words = own.memory().asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
    return run(kernel(name, backend).newRunner(scene, own), words, 0, 0, inputs);
  }

  static float[][] run(
      BlockKernel.Runner runner, FloatBuffer words, int start, int sites, float[][] inputs) {
    float[][] results = new float[inputs.length][RESULTS];
    for (int first = 0; first < inputs.length; first += KERNELS.batch()) {
      int count = Math.min(KERNELS.batch(), inputs.length - first);
      for (int i = 0; i < count; i++) {
        for (int column = 0; column < inputs[first + i].length; column++) {
          words.put(start + column * KERNELS.pathStride() + i, inputs[first + i][column]);
        }
      }
      runner.run(count, start, sites);
      for (int i = 0; i < count; i++) {
        for (int column = 0; column < RESULTS; column++) {
          results[first + i][column] = words.get(start + column * KERNELS.pathStride() + i);
        }
      }
    }
    return results;
  }
}
