package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Global;
import dev.chiaro.Needs;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.closure.ClosureColumns;
import dev.chiaro.internal.renderer.closure.LobeProgram;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Layout.Site;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to shade sites. Its context is bound to the columns that the kernels read and
 * write, so no point passes through Java.
 */
public final class Shading {
  private static final Set<Global> CHARTED = Set.of(Global.U, Global.V, Global.DPDU, Global.DPDV);

  private record Bound(int wanted, ClosureColumns closures) {}

  private final Stage stage;
  private final Workbench bench;
  private final SceneServices services;
  private final Map<ShaderGroup, Bound> bound = new HashMap<>();
  private final int[] trees;
  private final BiConsumer<ShaderGroup, ShadingContext> outputs;
  private @Nullable ShadingContext context;

  /** {@code outputs} may bind more, when a group is first used. */
  public Shading(Stage stage, Workbench bench, BiConsumer<ShaderGroup, ShadingContext> outputs) {
    this.stage = stage;
    this.bench = bench;
    this.outputs = outputs;
    services = new SceneServices(stage, bench);
    trees = new int[bench.batch()];
  }

  /** Fills in the globals of the first sites, and runs a group on them. */
  public void shade(ShaderGroup group, int count) {
    if (context == null) {
      context = newContext(group);
    }
    context.use(group);
    Bound known = bound.get(group);
    if (known == null) {
      known = new Bound(wantedBy(group.needs()), ClosureColumns.bind(group, context, bench, trees));
      outputs.accept(group, context);
      bound.put(group, known);
    }
    describe(known.wanted, count);
    services.begin();
    context.shade(0, count);
  }

  /** Shades them, and has the kernels follow their closures. Without a group they have none. */
  public LobeProgram shadeSurface(@Nullable ShaderGroup group, int count) {
    LobeProgram program = LobeProgram.EMPTY;
    if (group == null) {
      describe(0, count);
    } else {
      shade(group, count);
      program = Objects.requireNonNull(bound.get(group)).closures.collect(bench, count);
    }
    program.load(bench);
    return program;
  }

  /** Only fills in the globals, and of the costlier ones those that are {@link Layout.Wanted}. */
  public void describe(int wanted, int count) {
    bench.ints().put(Layout.Control.WANTED, wanted);
    bench.run(TracerKernel.DESCRIBE, count);
  }

  private static int wantedBy(Needs needs) {
    // The user data s and t, which are also attributes, are u and v.
    boolean asks =
        !needs.lookups(Needs.Kind.USER_DATA).isEmpty()
            || !needs.lookups(Needs.Kind.ATTRIBUTE).isEmpty();
    Set<Global> read = needs.globals();
    boolean chart = asks || !Collections.disjoint(read, CHARTED);
    boolean derivatives =
        asks || !needs.derivatives().isEmpty() || read.contains(Global.FLIP_HANDEDNESS);
    return (chart ? Layout.Wanted.CHART : 0) | (derivatives ? Layout.Wanted.DERIVATIVES : 0);
  }

  private ShadingContext newContext(ShaderGroup group) {
    return group
        .newContext(services, stage.cancellation())
        .onReport(stage.reports())
        .limitWarnings()
        .input(Global.P, at(Site.P))
        .derivatives(Global.P, at(Site.P_DX), at(Site.P_DY))
        .input(Global.I, at(Site.I))
        .derivatives(Global.I, at(Site.I_DX), at(Site.I_DY))
        .input(Global.N, at(Site.N))
        .input(Global.NG, at(Site.NG))
        .input(Global.U, at(Site.UV))
        .derivatives(Global.U, at(Site.UV_DX), at(Site.UV_DY))
        .input(Global.V, at(Site.UV + 1))
        .derivatives(Global.V, at(Site.UV_DX + 1), at(Site.UV_DY + 1))
        .input(Global.DPDU, at(Site.DPDU))
        .input(Global.DPDV, at(Site.DPDV))
        .input(Global.SURFACE_AREA, at(Site.AREA))
        .input(Global.BACKFACING, at(Site.BACKFACING))
        .input(Global.FLIP_HANDEDNESS, at(Site.FLIPPED))
        .rayTypes(at(Site.RAY_TYPE))
        .output(Global.CI, PointArray.of(trees));
  }

  private PointArray at(int column) {
    return bench.siteArray(column);
  }
}
