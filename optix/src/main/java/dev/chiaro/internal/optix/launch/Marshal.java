package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.strings.FarmHash;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Moves scalars to and from the device's form, in which a string is its hash and not its id. */
final class Marshal {
  private final Map<Long, Strings.Pin> constants = new HashMap<>();

  /** The other strings of the current batch, whose ids may not outlast it. */
  private final Map<Long, Integer> ids = new HashMap<>();

  private final Map<Integer, Long> hashes = new HashMap<>();

  Marshal(List<ByteString> strings) {
    constants.put(0L, Strings.pin(ByteString.EMPTY));
    strings.forEach(text -> constants.put(FarmHash.of(text), Strings.pin(text)));
  }

  void beginBatch() {
    ids.clear();
    hashes.clear();
  }

  void put(MemorySegment memory, long offset, Type type, int bits) {
    if (type == Type.Scalar.STRING) {
      long hash = hashes.computeIfAbsent(bits, id -> FarmHash.of(Strings.get(id)));
      ids.put(hash, bits);
      memory.set(JAVA_LONG, offset, hash);
    } else {
      memory.set(JAVA_INT, offset, bits);
    }
  }

  int get(MemorySegment memory, long offset, Type type) {
    if (type != Type.Scalar.STRING) {
      return memory.get(JAVA_INT, offset);
    }
    long hash = memory.get(JAVA_LONG, offset);
    Strings.Pin constant = constants.get(hash);
    return constant != null
        ? constant.id()
        : Objects.requireNonNull(ids.get(hash), "the device made up a string");
  }
}
