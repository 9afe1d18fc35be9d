package dev.chiaro.internal.lowering.color;

/**
 * Where a curve is sampled, which {@code curve_place} in the library inverts. As with half floats,
 * nodes lie evenly within each power of two, and evenly from zero to the least. The negative ones
 * follow the positive.
 */
public final class CurveNodes {
  private static final int PER_OCTAVE = 256;
  private static final int LEAST_EXPONENT = -14;
  private static final int PER_SIGN = 31 * PER_OCTAVE + 1;

  public static final int COUNT = 2 * PER_SIGN;

  private CurveNodes() {}

  public static float at(int index) {
    int octave = index % PER_SIGN / PER_OCTAVE;
    float along = (float) (index % PER_SIGN % PER_OCTAVE) / PER_OCTAVE;
    float size =
        octave == 0
            ? Math.scalb(along, LEAST_EXPONENT)
            : Math.scalb(1 + along, LEAST_EXPONENT + octave - 1);
    return index < PER_SIGN ? size : -size;
  }
}
