package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.closure.ClosureColumns;
import dev.chiaro.internal.renderer.closure.LobeProgram;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Layout.Site;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.runtime.kernel.BlockPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's means to shade sites. Its context is bound to the columns that the kernels read and
 * write, so no point passes through Java.
 */
public final class Shading {

  private record Bound(int wanted, ClosureColumns closures) {}

  private final Stage stage;
  private final Workbench bench;
  private final SiteServices services;
  private final Map<ShaderGroup, Bound> bound = new HashMap<>();
  private final int[] trees;
  private final BiConsumer<ShaderGroup, ShadingContext> outputs;
  private @Nullable ShadingContext context;

  /** {@code outputs} may bind more, when a group is first used. */
  public Shading(Stage stage, Workbench bench, BiConsumer<ShaderGroup, ShadingContext> outputs) {
    this.stage = stage;
    this.bench = bench;
    this.outputs = outputs;
    services = new SiteServices(stage, bench);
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
      known =
          new Bound(
              SiteValues.wantedBy(group.needs()),
              ClosureColumns.bind(group, context, bench, trees));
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

  private ShadingContext newContext(ShaderGroup group) {
    ShadingContext made =
        group.newContext(services, stage.cancellation()).onReport(stage.reports()).limitWarnings();
    for (Map.Entry<Global, BlockPlan.Words> entry : SiteValues.GLOBALS.entrySet()) {
      BlockPlan.Words words = entry.getValue();
      made.input(entry.getKey(), at(words.value()));
      if (words.dx() >= 0) {
        made.derivatives(entry.getKey(), at(words.dx()), at(words.dy()));
      }
    }
    return made.rayTypes(at(Site.RAY_TYPE)).output(Global.CI, PointArray.of(trees));
  }

  private PointArray at(int column) {
    return bench.siteArray(column);
  }
}
