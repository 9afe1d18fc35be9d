package dev.chiaro.internal.optix.device;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.image.AtlasLayout;
import dev.chiaro.internal.runtime.image.AtlasSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The images of one shading system on the device, which its groups share. A new image is added at
 * the end. When the block is full, it is made anew with room to spare, and without the images that
 * no tenant wants any more.
 */
final class SharedAtlas {
  /** So that the offset of any byte is an int. */
  private static final long MOST_WORDS = (2000L << 20) / Integer.BYTES;

  private static final int FEWEST_HANDLES = 256;

  private final Device device;
  private final AtlasSource source;
  private final Map<Tenant, Set<Integer>> users = new HashMap<>();
  private final Set<Integer> held = new HashSet<>();
  private int[] directory = {};
  private long address;
  private long words;
  private long used;

  SharedAtlas(Device device, AtlasSource source) {
    this.device = device;
    this.source = source;
  }

  long address() {
    return address;
  }

  boolean holds(Tenant user, Set<Integer> images) {
    return users.getOrDefault(user, Set.of()).containsAll(images) && held.containsAll(images);
  }

  /**
   * Makes it hold these images for a tenant, in the place of that one's earlier ones.
   *
   * @throws DiagnosticException if they are too large
   */
  void add(Tenant user, Set<Integer> images) {
    users.put(user, images);
    Map<Integer, Long> missing = new TreeMap<>(source.words(images));
    missing.keySet().removeAll(held);
    if (address == 0
        || used + sum(missing) > words
        || AtlasLayout.DIRECTORY + last(missing) >= directory.length) {
      missing =
          source.words(users.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
      if (size(missing) > Math.min(MOST_WORDS, words + device.freeBytes() / Integer.BYTES)) {
        missing = source.words(images);
      }
      begin(missing);
    }
    missing.forEach(this::append);
    try (Arena arena = Arena.ofConfined()) {
      device.upload(address, arena.allocateFrom(JAVA_INT, directory));
    }
    held.addAll(missing.keySet());
    held.addAll(images);
  }

  private void begin(Map<Integer, Long> images) {
    long needed = size(images);
    if (needed > MOST_WORDS) {
      throw new DiagnosticException(
          "the images take %d MiB, and the limit on a GPU is %d"
              .formatted((needed * Integer.BYTES) >> 20, (MOST_WORDS * Integer.BYTES) >> 20));
    }
    long spare = address == 0 ? 0 : needed;
    free();
    long wanted =
        Math.min(needed + Math.min(spare, device.freeBytes() / Integer.BYTES / 4), MOST_WORDS);
    address = device.allocate(wanted * Integer.BYTES);
    words = wanted;
    directory = new int[directoryWords(images)];
    directory[0] = directory.length - AtlasLayout.DIRECTORY;
    used = directory.length;
  }

  private void append(int handle, long size) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment record = arena.allocate(size * Integer.BYTES, Integer.BYTES);
      if (source.write(handle, (int) used, record)) {
        device.upload(address + used * Integer.BYTES, record);
        directory[AtlasLayout.DIRECTORY + handle] = (int) used;
        used += size;
      }
    }
  }

  private static long size(Map<Integer, Long> images) {
    return directoryWords(images) + sum(images);
  }

  private static int directoryWords(Map<Integer, Long> images) {
    return AtlasLayout.DIRECTORY + Math.max(FEWEST_HANDLES, 2 * last(images));
  }

  private static int last(Map<Integer, Long> images) {
    return images.keySet().stream().mapToInt(Integer::intValue).max().orElse(0);
  }

  private static long sum(Map<Integer, Long> images) {
    return images.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Forgets a tenant, and says whether that was the last, in which case its memory is freed. */
  boolean leave(Tenant user) {
    users.remove(user);
    if (users.isEmpty()) {
      free();
    }
    return users.isEmpty();
  }

  private void free() {
    if (address != 0) {
      device.free(address);
    }
    address = 0;
    words = 0;
    held.clear();
  }
}
