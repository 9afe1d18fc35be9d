package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.math.Vec3;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** All the triangles of a scene. Corner {@code 3 * t + k} is the {@code k}th of triangle t. */
public final class Mesh {
  /** The index of a normal or of texture coordinates that a corner lacks. */
  public static final int NONE = -1;

  /** A triangle's ints: three indices each of positions, normals and uv; its material and shape. */
  static final int STRIDE = 11;

  private static final int NORMALS = 3;
  private static final int UVS = 6;
  private static final int MATERIAL = 9;
  private static final int SHAPE = 10;

  private final float[] positions;
  private final float[] normals;
  private final float[] uvs;
  private final int[] triangles;
  private final float[] shapeAreas;

  /** Texture coordinates are triples too, with z unused. */
  Mesh(float[] positions, float[] normals, float[] uvs, int[] triangles, int shapes) {
    this.positions = positions;
    this.normals = normals;
    this.uvs = uvs;
    this.triangles = triangles;
    double[] sums = new double[shapes];
    for (int triangle = 0; triangle < size(); triangle++) {
      sums[shape(triangle)] += area(triangle);
    }
    shapeAreas = new float[shapes];
    for (int shape = 0; shape < shapes; shape++) {
      shapeAreas[shape] = (float) sums[shape];
    }
  }

  /** The number of triangles. */
  public int size() {
    return triangles.length / STRIDE;
  }

  public int material(int triangle) {
    return triangles[STRIDE * triangle + MATERIAL];
  }

  /** Which sphere, quad or part of a model it belongs to. A shape's triangles follow each other. */
  public int shape(int triangle) {
    return triangles[STRIDE * triangle + SHAPE];
  }

  /** The area of the whole shape that a triangle belongs to. */
  public float shapeArea(int triangle) {
    return shapeAreas[shape(triangle)];
  }

  public int vertexCount() {
    return positions.length / 3;
  }

  /** The index of the position of a corner, which is 0, 1 or 2. */
  public int vertex(int triangle, int corner) {
    return triangles[STRIDE * triangle + corner];
  }

  public Vec3 vertexPosition(int vertex) {
    return Vec3.at(positions, vertex);
  }

  public Vec3 position(int triangle, int corner) {
    return vertexPosition(vertex(triangle, corner));
  }

  /** The point at which corners 1 and 2 have these weights. */
  public Vec3 position(int triangle, float second, float third) {
    return blend(positions, STRIDE * triangle, second, third);
  }

  /** The flat normal, as long as twice the area. */
  public Vec3 facing(int triangle) {
    Vec3 first = position(triangle, 0);
    return position(triangle, 1).minus(first).cross(position(triangle, 2).minus(first));
  }

  public float area(int triangle) {
    return 0.5f * facing(triangle).length();
  }

  /** The smooth normal of a corner; zero if it has none. */
  public Vec3 cornerNormal(int triangle, int corner) {
    int index = triangles[STRIDE * triangle + NORMALS + corner];
    return index == NONE ? Vec3.ZERO : Vec3.at(normals, index);
  }

  /** The smooth unit normal at a point, or {@code flat} where there is none. */
  public Vec3 normal(int triangle, float second, float third, Vec3 flat) {
    int indices = STRIDE * triangle + NORMALS;
    if (triangles[indices] == NONE) {
      return flat;
    }
    Vec3 smooth = blend(normals, indices, second, third);
    return smooth.hasDirection() ? smooth.normalized() : flat;
  }

  /** The texture coordinates of a corner as x and y; zero if it has none. */
  public Vec3 uv(int triangle, int corner) {
    int index = triangles[STRIDE * triangle + UVS + corner];
    return index == NONE ? Vec3.ZERO : Vec3.at(uvs, index);
  }

  private Vec3 blend(float[] values, int indices, float second, float third) {
    Vec3 first = Vec3.at(values, triangles[indices]);
    return first
        .plus(Vec3.at(values, triangles[indices + 1]).minus(first), second)
        .plus(Vec3.at(values, triangles[indices + 2]).minus(first), third);
  }

  /**
   * The mesh with its vertices elsewhere. A smooth normal of a triangle that has moved becomes the
   * mean, by area, of the triangles that share it.
   *
   * @param moved three floats for each vertex
   */
  public Mesh withVertices(float[] moved, IntPredicate materialMoves) {
    float[] turned = normals.clone();
    Mesh result = new Mesh(moved, turned, uvs, triangles, shapeAreas.length);
    BitSet begun = new BitSet();
    for (int triangle = 0; triangle < size(); triangle++) {
      int indices = STRIDE * triangle + NORMALS;
      if (triangles[indices] != NONE && materialMoves.test(material(triangle))) {
        for (int corner = 0; corner < 3; corner++) {
          int index = triangles[indices + corner];
          Vec3 sum = begun.get(index) ? Vec3.at(turned, index) : Vec3.ZERO;
          sum.plus(result.facing(triangle)).store(turned, index);
          begun.set(index);
        }
      }
    }
    begun.stream().forEach(index -> Vec3.at(turned, index).normalized().store(turned, index));
    return result;
  }
}
