package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.bsdf.ClosureReader;
import dev.chiaro.internal.renderer.bsdf.Viewpoint;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Scene.Material;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's means to shade hits: its arrays, its services, and its context. */
public final class Shading {
  /** Takes each hit once it is shaded. Meanwhile it may ask the {@link Shading} for the result. */
  @FunctionalInterface
  public interface Receiver {
    void shaded(int owner, Hit hit);
  }

  /** Fewer points than this at a time would spend more on calls than they save in the cache. */
  private static final int MIN_RUN = 512;

  private final List<@Nullable ShaderGroup> groups = new ArrayList<>();

  private final Points points;
  private final SceneServices services;
  private final List<Points.@Nullable Wanted> wanted = new ArrayList<>();
  private @Nullable ShadingContext context;
  private @Nullable ClosureReader reader;
  private int point;

  private Shading(Stage stage, boolean displaces) {

    int run = MIN_RUN;
    for (Material material : stage.scene().materials()) {
      ShaderGroup group = displaces ? material.displacement() : material.surface();
      groups.add(group);
      wanted.add(group == null ? null : Points.Wanted.by(group.needs()));
      run = group == null ? run : Math.max(run, group.batchSize());
    }
    points = new Points(stage.scene().mesh(), Math.min(run, stage.waveSize()));
    services = new SceneServices(stage, points);
    ShaderGroup any = groups.stream().filter(Objects::nonNull).findAny().orElse(null);
    if (any != null) {
      context =
          points
              .bindInputs(any.newContext(services, stage.cancellation()))
              .onReport(stage.reports())
              .limitWarnings();
      context.output(
          displaces ? Global.P : Global.CI,
          displaces ? points.displaced.all() : PointArray.of(points.closure));
      reader = new ClosureReader(context.closures());
    }
  }

  /** Runs surfaces and backgrounds, whose results {@link #read} gives. */
  public static Shading ofSurfaces(Stage stage) {
    return new Shading(stage, false);
  }

  /** Runs displacements, whose results {@link #displaced} gives. */
  public static Shading ofDisplacements(Stage stage) {
    return new Shading(stage, true);
  }

  /** Whether a material has a group to run. Only then may its hits be queued. */
  public boolean canShade(int material) {
    return groups.get(material) != null;
  }

  public HitQueue newQueue() {
    return new HitQueue(groups.size());
  }

  /** Shades all that waits in a queue. The receiver may add to any other. */
  public void shade(HitQueue queue, Receiver receiver) {
    queue.drain(bin -> shade(bin, receiver));
  }

  private void shade(HitQueue.Bin bin, Receiver receiver) {
    ShadingContext used =
        Objects.requireNonNull(context).use(Objects.requireNonNull(groups.get(bin.material)));
    Points.Wanted needed = Objects.requireNonNull(wanted.get(bin.material));
    for (int first = 0; first < bin.size; first += points.hits.length) {
      int count = Math.min(points.hits.length, bin.size - first);
      for (int i = 0; i < count; i++) {
        points.fill(i, bin.hits[first + i], needed);
      }
      services.begin();
      used.shade(0, count);
      for (point = 0; point < count; point++) {
        receiver.shaded(bin.owners[first + point], bin.hits[first + point]);
      }
    }
  }

  /** The closure of the hit that is being received; without a viewpoint, only its emission. */
  public ClosureReader read(@Nullable Viewpoint viewpoint) {
    Objects.requireNonNull(reader).read(points.closure[point], viewpoint);
    return reader;
  }

  /** The new position of the hit that is being received. */
  public Vec3 displaced() {
    return points.displaced.get(point);
  }
}
