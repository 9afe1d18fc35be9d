package dev.chiaro.internal.renderer.shading;

import dev.chiaro.Global;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.TracerKernel;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Scene;
import java.nio.FloatBuffer;
import java.util.List;

/** Moves the vertices of a mesh by its displacement shaders. */
public final class Displacement {
  private Displacement() {}

  /**
   * Each corner of each triangle is shaded, and a vertex goes to the mean of its corners. So a seam
   * of the texture coordinates or a crease opens no crack.
   */
  public static Mesh apply(Stage stage) {
    Mesh mesh = stage.scene().mesh();
    List<Scene.Material> materials = stage.scene().materials();
    Workbench bench = stage.newBench();
    PointArray displaced = bench.siteArray(Layout.Site.DISPLACED);
    Shading shading =
        new Shading(stage, bench, (_, context) -> context.output(Global.P, displaced));
    float[] moves = new float[3 * mesh.vertexCount()];
    int[] corners = new int[mesh.vertexCount()];
    int first = 0;
    while (first < 3 * mesh.size()) {
      int material = mesh.material(first / 3);
      int count = 0;
      while (count < bench.batch()
          && first + count < 3 * mesh.size()
          && mesh.material((first + count) / 3) == material) {
        bench.ints().put(bench.site(Layout.Site.ORDER) + count, first + count);
        corners[vertex(mesh, first + count++)]++;
      }
      ShaderGroup group = materials.get(material).displacement();
      if (group != null) {
        bench.run(TracerKernel.FACE_CORNER, count);
        shading.shade(group, count);
        for (int site = 0; site < count; site++) {
          Vec3 move =
              read(bench, Layout.Site.DISPLACED, site).minus(read(bench, Layout.Site.P, site));
          int vertex = vertex(mesh, first + site);
          if (move.hasDirection()) {
            Vec3.at(moves, vertex).plus(move).store(moves, vertex);
          }
        }
      }
      first += count;
    }
    float[] moved = new float[moves.length];
    for (int vertex = 0; vertex < corners.length; vertex++) {
      float share = 1f / Math.max(corners[vertex], 1);
      mesh.vertexPosition(vertex).plus(Vec3.at(moves, vertex), share).store(moved, vertex);
    }
    return mesh.withVertices(moved, material -> materials.get(material).displacement() != null);
  }

  private static int vertex(Mesh mesh, int corner) {
    return mesh.vertex(corner / 3, corner % 3);
  }

  private static Vec3 read(Workbench bench, int column, int site) {
    FloatBuffer words = bench.floats();
    return new Vec3(
        words.get(bench.site(column) + site),
        words.get(bench.site(column + 1) + site),
        words.get(bench.site(column + 2) + site));
  }
}
