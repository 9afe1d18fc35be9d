package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.RendererServices;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.backend.BackendChoice;
import dev.chiaro.internal.runtime.backend.DeviceProgram;
import dev.chiaro.internal.runtime.service.HostPoints;
import dev.chiaro.internal.runtime.service.ThreadServices;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A kernel that runs whole on a GPU, and calls groups there. It takes samples of pixels, as {@link
 * DeviceProgram} says, and only their means come back.
 */
public final class DeviceKernel {
  /** The kernel's results before this one are notes, but for the first. */
  public static final int VALUES = DeviceProgram.VALUES;

  /**
   * A kernel with all that it works on.
   *
   * @param text from a {@link KernelCompiler}
   * @param constants what {@code load_constant} gives
   * @param groups all of one shading system, and built for the processor
   * @param triangles for {@code cast_ray}, which only OptiX has: nine floats each
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Parts(
      String text,
      int[] constants,
      WordBlock shared,
      int ownWords,
      BlockPlan plan,
      List<CalledGroup> groups,
      MemorySegment triangles) {}

  private final List<CalledGroup> groups;
  private final ThreadServices services;
  private final DeviceProgram.Runner runner;
  private final Consumer<Report> reports;

  /**
   * Compiles the kernel and its groups, of which it needs at least one.
   *
   * @param renderer is asked each question once, for point 0
   * @throws DiagnosticException if a group cannot run on a GPU, or the device lacks the room
   */
  public DeviceKernel(
      Backend backend,
      Parts parts,
      RendererServices renderer,
      Cancellation cancellation,
      Consumer<Report> reports) {
    this.reports = reports;
    groups = parts.groups;
    Internals internals = Internals.get();
    ShaderGroup first = groups.getFirst().group();
    ShadingSystem system = internals.system(first);
    services = new ThreadServices(internals.services(system), new HostPoints(renderer, _ -> 0));
    services.journal().limitWarnings(internals.options(system).maxWarnings());
    runner =
        DeepStack.call(
            () ->
                new BackendChoice(backend)
                    .device()
                    .load(
                        new DeviceProgram(
                            BlockKernel.load(
                                parts.text, parts.constants, false, PointerMode.OPAQUE),
                            groups.stream()
                                .map(group -> group.lower(parts.plan, parts.constants))
                                .toList(),
                            parts.shared.memory(),
                            parts.ownWords,
                            parts.triangles),
                        extern -> services.link(extern, internals.compiled(first).closures()),
                        internals.flag(cancellation)));
  }

  /** The GPU's back end that a group would be built for, or null if that is the processor's. */
  public static @Nullable Backend deviceOf(ShaderGroup.Builder group) {
    Backend backend = Internals.get().backend(group);
    return backend == Backend.CUDA || backend == Backend.OPTIX ? backend : null;
  }

  /** As {@link DeviceProgram.Runner#run}. What the groups print is reported before it returns. */
  public int run(int firstPixel, int pixels, int samples, float[][] planes, int at, int[] notes) {
    services.beginBatch(0, false);
    for (int i = 0; i < groups.size(); i++) {
      Internals.get()
          .compiled(groups.get(i).group())
          .storeInteractive(runner.uniforms(i), services.strings());
    }
    try {
      return runner.run(firstPixel, pixels, samples, planes, at, notes);
    } finally {
      services.journal().drain().forEach(entry -> reports.accept(Internals.get().report(entry)));
    }
  }

  public String ptx() {
    return runner.ptx();
  }

  /** Frees the memory that only running needs. */
  public void rest() {
    runner.rest();
  }
}
