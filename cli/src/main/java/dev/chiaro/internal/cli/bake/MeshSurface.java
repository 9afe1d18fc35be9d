package dev.chiaro.internal.cli.bake;

import dev.chiaro.FileListener;
import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.geometry.MeshBuilder;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.ModelReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A mesh, laid out by its texture coordinates. Each point is seen along its normal. */
public final class MeshSurface implements Surface {
  private static final int COLUMNS = 10;
  private static final int ROWS = 899;

  /** How far a triangle may reach into a tile without making it a part of the layout. */
  private static final float SLACK = 1e-3f;

  private final Mesh mesh;
  private final boolean vRunsUp;
  private final int padding;
  private final Consumer<String> warnings;
  private final SortedMap<Integer, int[]> triangles = new TreeMap<>();
  private @Nullable UvRaster raster;
  private int tile;
  private boolean hasWarned;

  /**
   * Which part of a model is baked, and how.
   *
   * @param materials names of materials or objects; empty for all
   * @param tiles empty for all
   * @param padding pixels around each island, which take the nearest point of its edge
   */
  public record Choice(
      Path file, List<String> materials, List<Integer> tiles, int padding, boolean vRunsUp) {}

  /** Reads the model. {@code warnings} takes sentences. */
  public MeshSurface(Choice choice, FileListener files, Consumer<String> warnings) {
    this.warnings = warnings;
    vRunsUp = choice.vRunsUp;
    padding = choice.padding;
    mesh = read(choice, files);
    sortIntoTiles(choice);
    for (int wanted : choice.tiles) {
      if (!triangles.containsKey(wanted)) {
        throw new DiagnosticException(
            "--udim " + wanted + ": the mesh lies only in the tiles " + tiles());
      }
    }
    triangles
        .keySet()
        .removeIf(number -> !choice.tiles.isEmpty() && !choice.tiles.contains(number));
  }

  /** A face's material is the index of the name that it was chosen by, or else -1. */
  private static Mesh read(Choice choice, FileListener files) {
    Map<String, Integer> chosen = new HashMap<>();
    choice.materials.forEach(name -> chosen.putIfAbsent(name, chosen.size()));
    MeshBuilder builder = new MeshBuilder();
    try {
      new ModelReader(builder, chosen, chosen.isEmpty() ? 0 : -1, files)
          .read(String.valueOf(choice.file.getFileName()), choice.file);
    } catch (IOException e) {
      throw new DiagnosticException(String.valueOf(e.getMessage()));
    }
    Mesh mesh = builder.build();
    chosen.forEach(
        (name, index) -> {
          if (IntStream.range(0, mesh.size())
              .noneMatch(triangle -> mesh.material(triangle) == index)) {
            throw new DiagnosticException(
                "\"" + choice.file + "\" has no material or object called '" + name + "'");
          }
        });
    return mesh;
  }

  private void sortIntoTiles(Choice choice) {
    Map<Integer, IntStream.Builder> lists = new HashMap<>();
    int strays = 0;
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      UvChart chart = UvChart.of(mesh, triangle);
      if (mesh.material(triangle) < 0 || chart.uvSecond().cross(chart.uvThird()).z() == 0) {
        continue;
      }
      Span across = span(chart.uvFirst().x(), chart.uvSecond().x(), chart.uvThird().x());
      Span up = span(chart.uvFirst().y(), chart.uvSecond().y(), chart.uvThird().y());
      strays +=
          across.first < 0 || up.first < 0 || across.last >= COLUMNS || up.last >= ROWS ? 1 : 0;
      for (int row = Math.max(up.first, 0); row <= Math.min(up.last, ROWS - 1); row++) {
        for (int column = Math.max(across.first, 0);
            column <= Math.min(across.last, COLUMNS - 1);
            column++) {
          lists
              .computeIfAbsent(FIRST_TILE + COLUMNS * row + column, _ -> IntStream.builder())
              .add(triangle);
        }
      }
    }
    lists.forEach((number, list) -> triangles.put(number, list.build().toArray()));
    String outside = " outside the UDIM tiles, which span u from 0 to 10 and v from 0 up";
    if (triangles.isEmpty()) {
      throw new DiagnosticException(
          "cannot bake over \""
              + choice.file
              + "\": "
              + (strays > 0
                  ? "its texture coordinates lie" + outside
                  : "it has no texture coordinates"));
    } else if (strays > 0) {
      warnings.accept(strays + " triangles reach" + outside + "; what lies there is not baked");
    }
  }

  private record Span(int first, int last) {}

  /** The tiles along one axis that a triangle lies in, by its first corner and its two edges. */
  private static Span span(float start, float second, float third) {
    float least = start + Math.min(0, Math.min(second, third));
    float most = start + Math.max(0, Math.max(second, third));
    int first = (int) Math.floor(least + SLACK);
    int last = (int) Math.floor(most - SLACK);
    int middle = (int) Math.floor(Math.max(least + most, least < -SLACK ? least : 0) / 2);
    return first <= last ? new Span(first, last) : new Span(middle, middle);
  }

  @Override
  public List<Integer> tiles() {
    return List.copyOf(triangles.keySet());
  }

  @Override
  public boolean vRunsUp() {
    return vRunsUp;
  }

  @Override
  public void aim(Pass pass) {
    if (raster == null || tile != pass.tile()) {
      tile = pass.tile();
      int[] own = Objects.requireNonNull(triangles.get(tile));
      double[] corners = new double[6 * own.length];
      for (int corner = 0; corner < 3 * own.length; corner++) {
        Vec3 uv = mesh.uv(own[corner / 3], corner % 3);
        int row = (tile - FIRST_TILE) / COLUMNS;
        double up = (double) uv.y() - row;
        corners[2 * corner] =
            ((double) uv.x() - (tile - FIRST_TILE) % COLUMNS) * pass.band().width();
        corners[2 * corner + 1] = (vRunsUp ? 1 - up : up) * pass.band().height();
      }
      raster = new UvRaster(own, corners, padding);
    }
    raster.draw(pass);
    if (raster.overlaps() && !hasWarned) {
      hasWarned = true;
      warnings.accept(
          "faces overlap in tile "
              + tile
              + ", and the first of them is baked; --material chooses a part of the mesh");
    }
  }

  @Override
  public void bind(Samples samples, ShadingContext context) {
    context
        .input(Global.P, PointArray.of(samples.position))
        .derivatives(Global.P, PointArray.of(samples.positionDx), PointArray.of(samples.positionDy))
        .input(Global.I, PointArray.of(samples.incident))
        .input(Global.N, PointArray.of(samples.normal))
        .input(Global.NG, PointArray.of(samples.flatNormal))
        .input(Global.DPDU, PointArray.of(samples.alongU))
        .input(Global.DPDV, PointArray.of(samples.alongV))
        .input(Global.SURFACE_AREA, PointArray.of(samples.area))
        .input(Global.FLIP_HANDEDNESS, PointArray.of(samples.isFlipped));
  }

  @Override
  public void sample(Pass pass, int first, int count, Samples samples) {
    UvRaster drawn = Objects.requireNonNull(raster);
    float uStep = 1f / pass.band().width() / pass.side();
    float vStep = (vRunsUp ? -1f : 1f) / pass.band().height() / pass.side();
    Face face = null;
    int point = 0;
    for (int pixel = first; pixel < first + count; pixel++) {
      int triangle = drawn.triangle(pixel);
      if (triangle == UvRaster.NOTHING) {
        continue;
      }
      face = face != null && face.triangle == triangle ? face : face(triangle);
      float second = drawn.second(pixel);
      float third = drawn.third(pixel);
      Vec3 uv =
          face.chart
              .uvFirst()
              .plus(face.chart.uvSecond(), second)
              .plus(face.chart.uvThird(), third);
      Vec3 normal = mesh.normal(triangle, second, third, face.normal);
      samples.pixels[point] = pixel;
      samples.u[point] = uv.x();
      samples.v[point] = uv.y();
      Samples.set(samples.position, point, mesh.position(triangle, second, third));
      Samples.set(samples.positionDx, point, face.alongU.times(uStep));
      Samples.set(samples.positionDy, point, face.alongV.times(vStep));
      Samples.set(samples.normal, point, normal);
      Samples.set(samples.flatNormal, point, face.normal);
      Samples.set(samples.incident, point, normal.negated());
      Samples.set(samples.alongU, point, face.alongU);
      Samples.set(samples.alongV, point, face.alongV);
      samples.area[point] = mesh.shapeArea(triangle);
      samples.isFlipped[point++] = face.alongU.cross(face.alongV).dot(normal) * vStep < 0 ? 1 : 0;
    }
    samples.count = point;
  }

  /** What all the points of a triangle share. */
  private record Face(int triangle, UvChart chart, Vec3 normal, Vec3 alongU, Vec3 alongV) {}

  private Face face(int triangle) {
    UvChart chart = UvChart.of(mesh, triangle);
    return new Face(
        triangle, chart, mesh.facing(triangle).normalized(), chart.alongU(), chart.alongV());
  }
}
