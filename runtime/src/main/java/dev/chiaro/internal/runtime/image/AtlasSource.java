package dev.chiaro.internal.runtime.image;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Set;

/**
 * Copies whole images into the records that {@link AtlasLayout} describes. Those of one shading
 * system are equal.
 */
public interface AtlasSource {
  /** Of a system that can read no image. */
  AtlasSource EMPTY =
      new AtlasSource() {
        @Override
        public Map<Integer, Long> words(Set<Integer> images) {
          return Map.of();
        }

        @Override
        public boolean write(int handle, int place, MemorySegment to) {
          return false;
        }
      };

  /**
   * The size of the record of each of these handles, and of each tile of those that are UDIM sets.
   */
  Map<Integer, Long> words(Set<Integer> images);

  /**
   * Fills a segment of that size with a record that will lie at a place.
   *
   * @return false if any texel cannot be read
   */
  boolean write(int handle, int place, MemorySegment to);
}
