package dev.chiaro.internal.renderer.trace;

import dev.chiaro.internal.renderer.geometry.Mesh;
import dev.chiaro.internal.renderer.math.WeightedChoice;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.shading.Hit;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The triangles that paths aim at. What a shape gives off is known only once it is shaded, so each
 * shape is as likely as another, and is sampled evenly over its area.
 */
public final class Lights {
  /** A point of a triangle, by the weights of its corners. */
  record Point(int triangle, float second, float third) {}

  private final Mesh mesh;

  /** In rising order. */
  private final int[] triangles;

  private final WeightedChoice choice;

  public Lights(Scene scene) {
    mesh = scene.mesh();
    triangles =
        IntStream.range(0, mesh.size())
            .filter(
                triangle -> {
                  Scene.Material material = scene.materials().get(mesh.material(triangle));
                  return material.isLight()
                      && material.surface() != null
                      && mesh.area(triangle) > 0;
                })
            .toArray();
    float[] shares = new float[triangles.length];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = mesh.area(triangles[i]) / mesh.shapeArea(triangles[i]);
    }
    choice = new WeightedChoice(shares);
  }

  boolean isEmpty() {
    return triangles.length == 0;
  }

  /** Folds the square onto the triangle with little distortion (Heitz, 2019). */
  Point sample(float u, float v) {
    int item = choice.pick(u);
    float across = choice.reuse(item, u);
    float fold = 0.5f * Math.min(across, v);
    return new Point(triangles[item], across - fold, v - fold);
  }

  /** How likely a hit is to be drawn from a distance, for each steradian. */
  float density(Hit hit, float distance) {
    int item = Arrays.binarySearch(triangles, hit.triangle());
    if (item < 0) {
      return 0;
    }
    float cosine = Math.abs(hit.flatNormal().dot(hit.beam().direction()));
    return choice.chance(item) * distance * distance / (mesh.area(hit.triangle()) * cosine);
  }
}
