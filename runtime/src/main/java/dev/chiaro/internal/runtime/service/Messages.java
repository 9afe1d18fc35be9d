package dev.chiaro.internal.runtime.service;

import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.lowering.strings.Quota;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The messages of each point of a batch. A message is set once, and a strict look-up that finds
 * nothing is remembered, as setting it later would make the result depend on the order of lazy
 * layers.
 */
final class Messages {
  // The arguments of both services. The rest is the value, or whether the look-up is strict.
  private static final int NAME = 0;
  private static final int TYPE = 1;
  private static final int LAYER = 2;
  private static final int PLACE = 3;
  private static final int REST = 4;

  /** The first call for a name at a point. A look-up leaves no value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Message(int type, int layer, int place, int @Nullable [] value) {}

  private final Journal journal;
  private final Quota quota = new Quota("messages");
  private final Map<Long, Message> messages = new HashMap<>();

  Messages(Journal journal) {
    this.journal = journal;
  }

  void clear() {
    messages.clear();
    quota.reset();
  }

  void set(int point, int[] in, int arguments) {
    Message earlier = messages.get(key(point, in));
    if (earlier == null) {
      add(point, in, Arrays.copyOfRange(in, REST, arguments));
    } else if (earlier.value != null) {
      report(point, in, earlier, "was already set at %s, so it cannot be set at %s");
    } else {
      report(point, in, earlier, "was asked for at %s before it was set at %s");
    }
  }

  void get(int point, int[] in, int[] out, int scalars) {
    Arrays.fill(out, 0, 1 + scalars, 0);
    Message message = messages.get(key(point, in));
    if (message == null) {
      if (in[REST] != 0) {
        add(point, in, null);
      }
    } else if (message.type != in[TYPE]) {
      ByteString had = Strings.get(message.type);
      report(
          point,
          in,
          message,
          "has type " + had + " at %s, but is asked for as " + Strings.get(in[TYPE]) + " at %s");
    } else if (message.value != null && message.layer > in[LAYER]) {
      report(point, in, message, "was set at %s by a later layer than the one that asks at %s");
    } else if (message.value != null) {
      out[0] = 1;
      System.arraycopy(message.value, 0, out, 1, Math.min(scalars, message.value.length));
    }
  }

  /** Points and ids are small numbers, whose hashes would collide without the odd factor. */
  private static long key(int point, int[] in) {
    return ((long) point << Integer.SIZE | in[NAME]) * 0x9e3779b97f4a7c15L;
  }

  private void add(int point, int[] in, int @Nullable [] value) {
    quota.spend(Quota.OVERHEAD + (value == null ? 0 : (long) Integer.BYTES * value.length));
    messages.put(key(point, in), new Message(in[TYPE], in[LAYER], in[PLACE], value));
  }

  private void report(int point, int[] in, Message earlier, String problem) {
    String detail = problem.formatted(Strings.get(earlier.place), Strings.get(in[PLACE]));
    journal.add(
        point,
        Report.Kind.ERROR,
        ByteString.concat("message \"", Strings.get(in[NAME]), "\" ", detail));
  }
}
