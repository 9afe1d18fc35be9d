package dev.chiaro.internal.renderer.shading;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.Vec3;
import dev.chiaro.internal.renderer.scene.Scene;

/** Moves the vertices of a mesh by its displacement shaders. */
public final class Displacement {
  private Displacement() {}

  /**
   * Each corner of each triangle is shaded, and a vertex goes to the mean of its corners. So a seam
   * of the texture coordinates or a crease opens no crack.
   */
  public static Mesh apply(Stage stage) {
    Mesh mesh = stage.scene().mesh();
    if (stage.scene().materials().stream().allMatch(material -> material.displacement() == null)) {
      return mesh;
    }
    Shading shading = Shading.ofDisplacements(stage);
    HitQueue queue = shading.newQueue();
    float[] moves = new float[3 * mesh.vertexCount()];
    int[] corners = new int[mesh.vertexCount()];
    Shading.Receiver collect =
        (vertex, hit) -> {
          Vec3 move = shading.displaced().minus(hit.position());
          if (move.hasDirection()) {
            Vec3.at(moves, vertex).plus(move).store(moves, vertex);
          }
        };
    // The order of the sums must not depend on the back end's batches.
    int trianglesAtOnce = 4096;
    for (int triangle = 0; triangle < mesh.size(); triangle++) {
      for (int corner = 0; corner < 3; corner++) {
        int vertex = mesh.vertex(triangle, corner);
        corners[vertex]++;
        if (shading.canShade(mesh.material(triangle))) {
          queue.add(mesh.material(triangle), vertex, atCorner(stage.scene(), triangle, corner));
        }
      }
      if (triangle % trianglesAtOnce == 0 || triangle == mesh.size() - 1) {
        shading.shade(queue, collect);
      }
    }
    float[] moved = new float[moves.length];
    for (int vertex = 0; vertex < corners.length; vertex++) {
      float share = 1f / Math.max(corners[vertex], 1);
      mesh.vertexPosition(vertex).plus(Vec3.at(moves, vertex), share).store(moved, vertex);
    }
    return mesh.withVertices(moved, shading::canShade);
  }

  private static Hit atCorner(Scene scene, int triangle, int corner) {
    Vec3 sight = scene.mesh().position(triangle, corner).minus(scene.camera().eye()).normalized();
    Beam beam = new Beam(sight, 0, 0, RayType.DISPLACEMENT);
    return Hit.on(scene.mesh(), triangle, corner == 1 ? 1 : 0, corner == 2 ? 1 : 0, beam);
  }
}
