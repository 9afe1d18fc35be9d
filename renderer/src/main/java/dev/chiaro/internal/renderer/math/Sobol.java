package dev.chiaro.internal.renderer.math;

/**
 * Pairs of Sobol points with hashed Owen scrambling (Burley, 2020). A pair depends only on its
 * pixel, its sample and its use, so a path is the same on whichever thread or machine it is traced.
 */
public final class Sobol {
  /** Two numbers that are at least 0 and below 1. */
  public record Pair(float u, float v) {}

  private Sobol() {}

  /** Point {@code sample} of the sequence that a pixel has for one use. */
  public static Pair pair(int pixel, int sample, int use) {
    int seed = hash(hash(pixel) + use);
    int index = Integer.reverse(scramble(Integer.reverse(sample), seed));
    return new Pair(
        fraction(scramble(index, hash(seed + 1))),
        fraction(scramble(timesPascal(index), hash(seed + 2))));
  }

  /** Multiplies by Pascal's triangle modulo 2, which generates Sobol's second dimension. */
  private static int timesPascal(int bits) {
    bits ^= (bits >>> 1) & 0x55555555;
    bits ^= (bits >>> 2) & 0x33333333;
    bits ^= (bits >>> 4) & 0x0f0f0f0f;
    bits ^= (bits >>> 8) & 0x00ff00ff;
    return bits ^ (bits >>> 16);
  }

  /** A permutation in which each bit depends only on those below it. */
  private static int scramble(int bits, int seed) {
    bits ^= bits * 0x3d20adea;
    bits += seed;
    bits *= (seed >>> 16) | 1;
    bits ^= bits * 0x05526c56;
    return bits ^ (bits * 0x53a22864);
  }

  /** Reads the lowest bit as a half, the next as a quarter, and so on. */
  private static float fraction(int bits) {
    return (Integer.reverse(bits) >>> 8) * 0x1p-24f;
  }

  private static int hash(int x) {
    x = (x ^ (x >>> 16) ^ 0x68bc21eb) * 0x7feb352d;
    x = (x ^ (x >>> 15)) * 0x846ca68b;
    return x ^ (x >>> 16);
  }
}
