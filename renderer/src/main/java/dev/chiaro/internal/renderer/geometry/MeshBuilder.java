package dev.chiaro.internal.renderer.geometry;

import dev.chiaro.internal.renderer.math.Vec3;
import java.util.Arrays;

/** Collects the shapes of a scene. */
public final class MeshBuilder {
  /** Of triangles, and of each of positions, normals and texture coordinates. */
  public static final int LIMIT = 1 << 25;

  /** A triangle's corner, as indices that this builder gave out, or {@link Mesh#NONE}. */
  public record Corner(int position, int normal, int uv) {}

  /** A growing array of triples. */
  public static final class Triples {
    private float[] values = new float[3 * 64];
    private int size;

    /** Returns the new element's index. */
    public int add(Vec3 value) {
      if (3 * size == values.length) {
        values = Arrays.copyOf(values, 2 * values.length);
      }
      value.store(values, size);
      return size++;
    }

    public Vec3 get(int index) {
      return Vec3.at(values, index);
    }

    public void set(int index, Vec3 value) {
      value.store(values, index);
    }

    public int size() {
      return size;
    }

    private float[] toArray() {
      return Arrays.copyOf(values, 3 * size);
    }
  }

  private final Triples positions = new Triples();
  private final Triples normals = new Triples();
  private final Triples uvs = new Triples();
  private int[] triangles = new int[64 * Mesh.STRIDE];
  private int size;
  private int shape;

  public Triples positions() {
    return positions;
  }

  public Triples normals() {
    return normals;
  }

  public Triples uvs() {
    return uvs;
  }

  /** Whether this many more triangles or vertices are within the limit. */
  public boolean hasRoom(double more) {
    int vertices = Math.max(positions.size, Math.max(normals.size, uvs.size));
    return Math.max(size, vertices) + more <= LIMIT;
  }

  /** Starts a shape, which is what {@code surfacearea()} measures. */
  public void beginShape() {
    shape++;
  }

  /** Adds a triangle whose corners run anticlockwise, seen from the front. */
  public void triangle(Corner a, Corner b, Corner c, int material) {
    if (Mesh.STRIDE * size == triangles.length) {
      triangles = Arrays.copyOf(triangles, 2 * triangles.length);
    }
    int[] cells = {
      a.position,
      b.position,
      c.position,
      a.normal,
      b.normal,
      c.normal,
      a.uv,
      b.uv,
      c.uv,
      material,
      shape
    };
    System.arraycopy(cells, 0, triangles, Mesh.STRIDE * size++, Mesh.STRIDE);
  }

  public Mesh build() {
    int[] used = Arrays.copyOf(triangles, Mesh.STRIDE * size);
    return new Mesh(positions.toArray(), normals.toArray(), uvs.toArray(), used, shape + 1);
  }
}
