package dev.chiaro.internal.optix.emulator;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gives each name and each literal of a function its slots. */
final class Scopes {
  /** What a register holds before it is written. */
  private static final long POISON = 0xcdcdcdcdL;

  private final Deque<Map<String, PtxRoutine.Slots>> open = new ArrayDeque<>();
  private final Map<Long, Integer> literals = new HashMap<>();
  private final Map<String, Long> addresses;
  private final LongStream.Builder frame = LongStream.builder();
  private int size;

  /** {@code addresses} are those of the module's variables. */
  Scopes(Map<String, Long> addresses) {
    this.addresses = new HashMap<>(addresses);
    enter();
  }

  void enter() {
    open.push(new HashMap<>());
  }

  /** Closes a scope, and says whether an inner one is still open. */
  boolean leave() {
    open.pop();
    return !open.isEmpty();
  }

  PtxRoutine.Slots declare(String name, int count) {
    PtxRoutine.Slots slots = new PtxRoutine.Slots(size, count);
    if (open.element().put(name, slots) != null) {
      throw new PtxFault("'" + name + "' is declared twice");
    }
    for (int i = 0; i < count; i++) {
      add(POISON);
    }
    return slots;
  }

  void declareAddress(String name, long address) {
    addresses.put(name, address);
  }

  PtxRoutine.@Nullable Slots find(String name) {
    for (Map<String, PtxRoutine.Slots> scope : open) {
      if (scope.containsKey(name)) {
        return scope.get(name);
      }
    }
    return null;
  }

  PtxRoutine.Slots named(String name) {
    PtxRoutine.Slots slots = find(name);
    if (slots == null) {
      throw new PtxFault("'" + name + "' is not declared");
    }
    return slots;
  }

  /** The slot of a register, of a literal, or of a variable's address. */
  int operand(String token) {
    Long value = Tokens.isNumber(token) ? (Long) Tokens.number(token) : addresses.get(token);
    return value == null ? named(token).first() : literals.computeIfAbsent(value, this::add);
  }

  long[] frame() {
    add(POISON);
    return frame.build().toArray();
  }

  private int add(long value) {
    frame.add(value);
    return size++;
  }
}
