package dev.chiaro.internal.cli.bake;

import dev.chiaro.Cancellation;
import dev.chiaro.Global;
import dev.chiaro.LayerParameter;
import dev.chiaro.PointArray;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.cli.grid.BatchShader;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridGlobals;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.renderer.scene.GivenValues;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.RowSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shades all the outputs in one go, a band of rows at a time, and hands each band to its files.
 * With supersampling a band takes a pass for each place in the pixel, so memory does not grow with
 * it.
 */
public final class Bake {
  /** The samples of a band, over all its channels. */
  private static final int BAND_SAMPLES = 1 << 21;

  /**
   * The most points that a thread samples at once. A GPU's batches are longer, and each point takes
   * 100 bytes.
   */
  private static final int MOST_SAMPLED = 1 << 16;

  /**
   * What to bake.
   *
   * @param part the rows of each map that are wanted
   * @param side the samples of a pixel along each axis
   * @param threads 0 or less for one on each core
   */
  public record Plan(
      Surface surface,
      Grid part,
      List<BakeTarget> targets,
      int side,
      int threads,
      GivenValues given) {}

  /** What all threads read of the pass at hand. The arrays are bound to their contexts. */
  static final class Moment {
    final float[] time = {0};
    final float[] uStep = {0};
    final float[] vStep = {0};

    /** The band's first pixel, counted within the part. */
    int firstPixel;
  }

  private final Plan plan;
  private final ShaderGroup group;
  private final Cancellation cancellation;
  private final List<BakedOutput> outputs;
  private final Moment moment = new Moment();
  private final int bandRows;
  private final BatchShader batches;
  private List<OutputRows> rows = List.of();
  private int rowsPixels;

  /** Whether each pixel is one point of a grid, whose outputs go straight into the band. */
  private final boolean isDirect;

  private Surface.Pass pass;
  private final AtomicLong shadedBefore = new AtomicLong();
  private volatile int passPoints;

  /** The group must be built with the {@link BakedOutput#parameters} of all the outputs. */
  public Bake(Plan plan, ShaderGroup group, Consumer<Report> journal, Cancellation cancellation) {
    this.plan = plan;
    this.group = group;
    this.cancellation = cancellation;
    outputs = plan.targets.stream().flatMap(target -> target.outputs().stream()).toList();
    Grid part = plan.part;
    int channels = Math.max(4, outputs.stream().mapToInt(BakedOutput::channels).sum());
    bandRows =
        Math.clamp(
            Math.max(BAND_SAMPLES / channels, group.batchSize()) / part.width(), 1, part.rows());
    pass = new Surface.Pass(Surface.FIRST_TILE, part, 0, 0, plan.side);
    moment.uStep[0] = 1f / part.width() / plan.side;
    moment.vStep[0] = (plan.surface.vRunsUp() ? -1f : 1f) / part.height() / plan.side;
    SquareScene scene = new SquareScene(part, plan.given);
    int points = bandRows * part.width();
    List<LayerParameter> parameters =
        outputs.stream().flatMap(output -> output.parameters().stream()).toList();
    isDirect =
        plan.surface instanceof SquareSurface
            && plan.side == 1
            && outputs.stream().noneMatch(output -> output.kind() == BakedOutput.Kind.TANGENT)
            && parameters.stream().allMatch(parameter -> parameter.type().holdsFloats())
            && Set.copyOf(parameters).size() == parameters.size();
    int capacity = Math.min(group.batchSize(), isDirect ? points : Math.min(points, MOST_SAMPLED));
    batches =
        new BatchShader(
            points,
            capacity,
            () -> isDirect ? new GridWorker(scene) : new Worker(scene, capacity),
            plan.threads,
            journal,
            cancellation);
  }

  /** How many maps' worth of work is done. */
  public double progress() {
    return (shadedBefore.get() + Math.min(batches.handedOut(), passPoints))
        / ((double) plan.part.points() * plan.side * plan.side);
  }

  /**
   * Bakes one UDIM tile at one time.
   *
   * @param sinks one for each target, which is given all its rows
   * @param check runs after each band, and may throw to stop the work
   */
  public void run(float time, int tile, List<RowSink> sinks, Runnable check) {
    moment.time[0] = time;
    Grid part = plan.part;
    for (int done = 0; done < part.rows(); done += bandRows) {
      moment.firstPixel = done * part.width();
      shade(tile, part.band(part.firstRow() + done, Math.min(bandRows, part.rows() - done)));
      check.run();
      Iterator<OutputRows> next = rows.iterator();
      for (int i = 0; i < sinks.size(); i++) {
        List<float[]> planes = new ArrayList<>();
        plan.targets.get(i).outputs().forEach(_ -> planes.addAll(next.next().finish()));
        sinks.get(i).add(Image.of(part.width(), planes.toArray(float[][]::new)));
      }
    }
  }

  private void shade(int tile, Grid band) {
    if (band.points() != rowsPixels) {
      rowsPixels = band.points();
      rows =
          outputs.stream()
              .map(output -> new OutputRows(output, rowsPixels, plan.side > 1))
              .toList();
    } else if (!isDirect) {
      rows.forEach(OutputRows::clear);
    }
    for (int place = 0; place < plan.side * plan.side; place++) {
      if (cancellation.isCancelled()) {
        throw new CancellationException();
      }
      int row = place / plan.side;
      pass =
          new Surface.Pass(
              tile,
              band,
              (place % plan.side + 0.5f) / plan.side,
              (row + 0.5f) / plan.side,
              plan.side);
      plan.surface.aim(pass);
      passPoints = band.points();
      batches.shade(0, band.points());
      passPoints = 0;
      shadedBefore.addAndGet(band.points());
    }
  }

  /**
   * Does nothing for each point: the globals are a row and a column, which a GPU deals out itself.
   */
  private final class GridWorker implements BatchShader.Job {
    private final ShadingContext context;
    private Surface.@Nullable Pass bound;

    GridWorker(SquareScene scene) {
      context =
          group
              .newContext(new BakeServices(scene, null, false, moment), cancellation)
              .input(Global.TIME, Samples.constant(moment.time));
    }

    @Override
    public ShadingContext context() {
      return context;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each pass is a new one, and may have new rows.
    public void shade(int first, int count) {
      if (bound != pass) {
        bound = pass;
        new GridGlobals(pass.band()).bind(context);
        rows.forEach(band -> band.bind(context));
      }
      context.shade(first, count);
    }
  }

  private final class Worker implements BatchShader.Job {
    private final Samples samples;
    private final ShadingContext context;
    private final Map<LayerParameter, Picture> results = new HashMap<>();

    Worker(SquareScene scene, int capacity) {
      samples = new Samples(capacity);
      context =
          group.newContext(
              new BakeServices(scene, samples, plan.surface instanceof MeshSurface, moment),
              cancellation);
      plan.surface.bind(samples, context);
      context
          .input(Global.TIME, Samples.constant(moment.time))
          .input(Global.U, PointArray.of(samples.u))
          .derivatives(Global.U, Samples.constant(moment.uStep), Samples.constant(0))
          .input(Global.V, PointArray.of(samples.v))
          .derivatives(Global.V, Samples.constant(0), Samples.constant(moment.vStep));
      for (BakedOutput output : outputs) {
        for (LayerParameter parameter : output.parameters()) {
          results
              .computeIfAbsent(parameter, _ -> new Picture(parameter, Grid.ofPixels(capacity, 1)))
              .bind(context);
        }
      }
    }

    @Override
    public ShadingContext context() {
      return context;
    }

    @Override
    public void shade(int first, int count) {
      plan.surface.sample(pass, first, count, samples);
      if (samples.count == 0) {
        return;
      }
      context.shade(0, samples.count);
      for (int i = 0; i < outputs.size(); i++) {
        float[][] values = new float[outputs.get(i).channels()][];
        int next = 0;
        for (LayerParameter parameter : outputs.get(i).parameters()) {
          Image image = Objects.requireNonNull(results.get(parameter)).image().toFloats();
          for (int channel = 0; channel < image.channels(); channel++) {
            values[next++] = image.floatPlane(channel);
          }
        }
        rows.get(i).add(samples, values, plan.surface.vRunsUp());
      }
    }
  }
}
