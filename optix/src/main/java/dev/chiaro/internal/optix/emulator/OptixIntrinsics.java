package dev.chiaro.internal.optix.emulator;

import dev.chiaro.internal.optix.emulator.PtxRoutine.Statement;
import dev.chiaro.internal.optix.ptx.Launchable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/**
 * The intrinsics of OptiX, for the threads of one launch. Each is refused in a kind of program that
 * NVIDIA's headers do not allow it in, and so is a ray that its validation mode would refuse.
 */
final class OptixIntrinsics {
  static final String PREFIX = "_optix_";

  /** The address of the first callable. It is like no other, so that a mix-up shows. */
  private static final long CALLABLES = 0x7ca11L << 40;

  private static final int PAYLOAD_REGISTERS = 32;
  private static final int FIRST_PAYLOAD = 17;
  private static final int TERMINATE_ON_FIRST_HIT = 4;

  private enum Stage {
    RAY_GENERATION,
    CALLABLE,
    ANY_HIT,
    CLOSEST_HIT,
    MISS
  }

  private final PtxModule module;
  private final Launchable.Pipeline pipeline;
  private final Map<Long, RayEngine> structures;
  private final long[] payload = new long[PAYLOAD_REGISTERS];
  private Stage stage = Stage.RAY_GENERATION;
  private int triangle;
  private float distance;
  private boolean isIgnored;

  OptixIntrinsics(PtxModule module, Launchable.Pipeline pipeline, Map<Long, RayEngine> structures) {
    this.module = module;
    this.pipeline = pipeline;
    this.structures = structures;
  }

  /** The callable at an address that {@code call_direct_callable} gave. */
  PtxRoutine callable(long address) {
    return module.routine(pipeline.callables().get(Math.toIntExact(address - CALLABLES)));
  }

  /** The stack has room for one callable at a time, and for none below a ray. */
  void runCallable(Runnable work) {
    require("a direct call", Stage.RAY_GENERATION);
    runAs(Stage.CALLABLE, work);
  }

  private void runAs(Stage inner, Runnable work) {
    Stage outer = stage;
    stage = inner;
    work.run();
    stage = outer;
  }

  void call(Statement call, long[] frame, ThreadRunner thread) {
    long[] in = call.arguments.stream().mapToLong(slots -> frame[slots.first()]).toArray();
    String name = call.target.substring(PREFIX.length());
    long[] out =
        switch (name + "/" + in.length) {
          case "get_launch_index_x/0" -> new long[] {thread.index()};
          case "call_direct_callable/1" ->
              new long[] {CALLABLES + Objects.checkIndex(in[0], pipeline.callables().size())};
          case "trace_typed_32/49" -> trace(in, thread);
          case "read_primitive_idx/0" -> {
            require(name, Stage.ANY_HIT, Stage.CLOSEST_HIT);
            yield new long[] {triangle};
          }
          case "get_ray_tmax/0" -> {
            require(name, Stage.ANY_HIT, Stage.CLOSEST_HIT, Stage.MISS);
            yield new long[] {Integer.toUnsignedLong(Float.floatToRawIntBits(distance))};
          }
          case "get_payload/1" -> new long[] {payload[payloadIndex(in[0])]};
          case "set_payload/2" -> {
            payload[payloadIndex(in[0])] = in[1];
            yield new long[0];
          }
          case "ignore_intersection/0" -> {
            require(name, Stage.ANY_HIT);
            isIgnored = true;
            yield new long[0];
          }
          default ->
              throw new PtxFault("OptiX has no '" + name + "' with " + in.length + " arguments");
        };
    if (out.length != call.results.size()) {
      throw new PtxFault("'" + name + "' has " + out.length + " results");
    }
    for (int i = 0; i < out.length; i++) {
      frame[call.results.get(i).first()] = out[i];
    }
  }

  private int payloadIndex(long index) {
    require("the payload", Stage.ANY_HIT, Stage.CLOSEST_HIT, Stage.MISS);
    return (int) Objects.checkIndex(index, hits().payloadValues());
  }

  private Launchable.Hits hits() {
    Launchable.Hits hits = pipeline.hits();
    if (hits == null) {
      throw new PtxFault("the binding table has no hit group");
    }
    return hits;
  }

  /**
   * The arguments are the payload's type, the structure, the origin, the direction, the range, the
   * time, the mask, the flags, the hit group's offset and stride, the miss program, the payload's
   * size, and the payload.
   */
  private long[] trace(long[] in, ThreadRunner thread) {
    require("a ray", Stage.RAY_GENERATION, Stage.CALLABLE);
    RayEngine.Ray ray = new RayEngine.Ray();
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      ray.origin[axis] = Float.intBitsToFloat((int) in[2 + axis]);
      ray.direction[axis] = Float.intBitsToFloat((int) in[5 + axis]);
      sum += ray.origin[axis] + ray.direction[axis];
    }
    ray.near = Float.intBitsToFloat((int) in[8]);
    ray.far = Float.intBitsToFloat((int) in[9]);
    ray.anyWillDo = in[12] == TERMINATE_ON_FIRST_HIT;
    if (!Double.isFinite(sum + ray.near) || Float.isNaN(ray.far) || ray.near < 0) {
      throw new PtxFault("a ray is not finite, or starts behind its origin");
    }
    if (in[0] != 0
        || (in[12] & ~TERMINATE_ON_FIRST_HIT) != 0
        || in[13] != 0
        || in[15] != 0
        || in[16] > hits().payloadValues()) {
      throw new PtxFault("a ray names a payload, a flag or a program that the pipeline lacks");
    }
    System.arraycopy(in, FIRST_PAYLOAD, payload, 0, PAYLOAD_REGISTERS);
    if (in[1] != 0 && (in[11] & 0xff) != 0) {
      Objects.requireNonNull(structures.get(in[1]), "a ray's handle is of no structure")
          .cast(
              ray,
              (met, at) -> {
                isIgnored = false;
                runProgram(Stage.ANY_HIT, hits().any(), met, at, thread);
                return !isIgnored;
              });
    }
    boolean misses = ray.triangle < 0;
    runProgram(
        misses ? Stage.MISS : Stage.CLOSEST_HIT,
        misses ? pipeline.miss() : hits().closest(),
        ray.triangle,
        ray.far,
        thread);
    return payload;
  }

  private void runProgram(Stage kind, String name, int met, float at, ThreadRunner thread) {
    triangle = met;
    distance = at;
    runAs(kind, () -> thread.run(module.routine(name)));
  }

  private void require(String what, Stage... allowed) {
    if (!Arrays.asList(allowed).contains(stage)) {
      throw new PtxFault(what + " is not allowed in the stage " + stage);
    }
  }
}
