package dev.chiaro.internal.optix.launch;

/** Hands out the parts of a slot's memory, one after another. */
final class Offsets {
  /** A warp then reads whole lines. */
  private static final int ALIGNMENT = 128;

  private long end;

  long take(long bytes) {
    long start = Math.ceilDiv(end, ALIGNMENT) * ALIGNMENT;
    end = start + bytes;
    return start;
  }

  long end() {
    return end;
  }
}
