package dev.chiaro.internal.renderer.closure;

import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.kernel.Workbench;

/** Brings one group's {@code Ci} into one thread's columns. */
public sealed interface ClosureColumns permits FlatClosures, TreeClosures {
  /**
   * Binds the outputs of the group that a context uses, whose {@code Ci} is bound to {@code trees}.
   */
  static ClosureColumns bind(
      ShaderGroup group, ShadingContext context, Workbench bench, int[] trees) {
    return group.lobes().isPresent()
        ? new FlatClosures(group.lobes().get()).bind(context, bench)
        : new TreeClosures(context, trees);
  }

  /** Completes the columns of the sites that were just shaded, and says how to read them. */
  LobeProgram collect(Workbench bench, int count);
}
