package dev.chiaro.internal.runtime.service;

import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Strings;
import java.util.Arrays;

/**
 * The messages of each point of a batch. A message is set once, and a strict look-up that finds
 * nothing is remembered, as setting it later would make the result depend on the order of lazy
 * layers.
 */
final class Messages {
  // A record's fields. The first four are also the first arguments of both services.
  private static final int NAME = 0;
  private static final int TYPE = 1;
  private static final int LAYER = 2;
  private static final int PLACE = 3;
  private static final int IS_SET = 4;
  private static final int POINT = 5;

  /** The next record in the same bucket. */
  private static final int OLDER = 6;

  private static final int VALUE = 7;
  private static final int VALUE_ARGUMENT = 4;
  private static final int STRICT_ARGUMENT = 4;
  private static final int FEWEST_BUCKETS = 64;

  private final Journal journal;
  private final IntArena records = new IntArena("messages");

  /**
   * A hash table of the records by point and name, of which the first {@code buckets} are in use.
   */
  private int[] newest = new int[FEWEST_BUCKETS];

  private int buckets = FEWEST_BUCKETS;
  private int count;

  Messages(Journal journal) {
    this.journal = journal;
  }

  void clear() {
    if (count > 0) {
      records.clear();
      Arrays.fill(newest, 0, buckets, 0);
      buckets = FEWEST_BUCKETS;
      count = 0;
    }
  }

  void set(int point, int[] in, int arguments) {
    int scalars = arguments - VALUE_ARGUMENT;
    int earlier = find(point, in[NAME]);
    if (earlier == 0) {
      int record = add(point, in, scalars);
      records.set(record + IS_SET, 1);
      records.copyIn(in, VALUE_ARGUMENT, record + VALUE, scalars);
    } else if (records.get(earlier + IS_SET) != 0) {
      report(point, in, earlier, "was already set at %s, so it cannot be set at %s");
    } else {
      report(point, in, earlier, "was asked for at %s before it was set at %s");
    }
  }

  void get(int point, int[] in, int[] out, int scalars) {
    Arrays.fill(out, 0, 1 + scalars, 0);
    int record = find(point, in[NAME]);
    if (record == 0) {
      if (in[STRICT_ARGUMENT] != 0) {
        add(point, in, 0);
      }
    } else if (records.get(record + TYPE) != in[TYPE]) {
      ByteString had = Strings.get(records.get(record + TYPE));
      report(
          point,
          in,
          record,
          "has type " + had + " at %s, but is asked for as " + Strings.get(in[TYPE]) + " at %s");
    } else if (records.get(record + IS_SET) != 0) {
      if (records.get(record + LAYER) > in[LAYER]) {
        report(point, in, record, "was set at %s by a later layer than the one that asks at %s");
      } else {
        out[0] = 1;
        records.copyOut(record + VALUE, out, 1, scalars);
      }
    }
  }

  private int find(int point, int name) {
    int record = newest[bucket(point, name)];
    while (record != 0
        && (records.get(record + NAME) != name || records.get(record + POINT) != point)) {
      record = records.get(record + OLDER);
    }
    return record;
  }

  private int add(int point, int[] in, int scalars) {
    int record = records.allocate(VALUE + scalars);
    records.copyIn(in, 0, record, VALUE_ARGUMENT);
    records.set(record + IS_SET, 0);
    records.set(record + POINT, point);
    if (++count > buckets) {
      split();
    }
    link(record);
    return record;
  }

  private int bucket(int point, int name) {
    int mixed = (point * 0x9e3779b1 + name) * 0x85ebca6b;
    return (mixed ^ mixed >>> 15) & (buckets - 1);
  }

  private void link(int record) {
    int bucket = bucket(records.get(record + POINT), records.get(record + NAME));
    records.set(record + OLDER, newest[bucket]);
    newest[bucket] = record;
  }

  /** Doubles the buckets. A record either stays in its own, or goes to that one's new twin. */
  private void split() {
    buckets *= 2;
    if (newest.length < buckets) {
      newest = Arrays.copyOf(newest, buckets);
    }
    for (int bucket = 0; bucket < buckets / 2; bucket++) {
      int record = newest[bucket];
      newest[bucket] = 0;
      while (record != 0) {
        int older = records.get(record + OLDER);
        link(record);
        record = older;
      }
    }
  }

  private void report(int point, int[] in, int earlier, String problem) {
    String detail =
        problem.formatted(Strings.get(records.get(earlier + PLACE)), Strings.get(in[PLACE]));
    journal.add(
        point,
        Report.Kind.ERROR,
        ByteString.concat("message \"", Strings.get(in[NAME]), "\" ", detail));
  }
}
