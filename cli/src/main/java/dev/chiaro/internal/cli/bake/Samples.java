package dev.chiaro.internal.cli.bake;

import dev.chiaro.PointArray;
import dev.chiaro.internal.renderer.math.Vec3;

/** One thread's batch of points on a surface, with an array for each component. */
public final class Samples {
  /** The pixel of each point, counted within the band. */
  final int[] pixels;

  final float[] u;
  final float[] v;
  final float[][] position;
  final float[][] positionDx;
  final float[][] positionDy;
  final float[][] normal;
  final float[][] flatNormal;
  final float[][] incident;
  final float[][] alongU;
  final float[][] alongV;
  final float[] area;
  final int[] isFlipped;
  int count;

  Samples(int capacity) {
    pixels = new int[capacity];
    u = new float[capacity];
    v = new float[capacity];
    position = new float[3][capacity];
    positionDx = new float[3][capacity];
    positionDy = new float[3][capacity];
    normal = new float[3][capacity];
    flatNormal = new float[3][capacity];
    incident = new float[3][capacity];
    alongU = new float[3][capacity];
    alongV = new float[3][capacity];
    area = new float[capacity];
    isFlipped = new int[capacity];
  }

  static void set(float[][] triples, int point, Vec3 value) {
    triples[0][point] = value.x();
    triples[1][point] = value.y();
    triples[2][point] = value.z();
  }

  static Vec3 get(float[][] triples, int point) {
    return new Vec3(triples[0][point], triples[1][point], triples[2][point]);
  }

  static PointArray constant(float... components) {
    return PointArray.interleaved(components, 0, 0);
  }
}
