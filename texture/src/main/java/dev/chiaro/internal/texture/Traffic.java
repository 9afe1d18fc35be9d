package dev.chiaro.internal.texture;

import java.util.concurrent.atomic.LongAdder;

/** Counts what the threads ask of a cache. */
final class Traffic {
  final LongAdder requests = new LongAdder();
  final LongAdder misses = new LongAdder();
  final LongAdder tilesRead = new LongAdder();
}
