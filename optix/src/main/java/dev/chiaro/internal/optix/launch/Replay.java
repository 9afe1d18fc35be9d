package dev.chiaro.internal.optix.launch;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.optix.lower.DeferredCall;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.ByteLayout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/**
 * Makes the calls that the device left records of. It goes point by point, so the outcome does not
 * depend on the order in which the threads ran.
 */
final class Replay {
  /** A kind of record or node. */
  private final class Call {
    private final List<DeferredCall.Argument> arguments;
    private final Service service;
    private final int[] offsets;
    private final int bytes;
    private final int[] in;

    Call(DeferredCall call, int start, Linker linker) {
      arguments = call.arguments();
      service = linker.link(call.extern());
      offsets = ByteLayout.offsets(start, call.stored());
      bytes = ByteLayout.ofRecord(start, call.stored());
      in = new int[arguments.size()];
    }

    /** Gives the call's result, if it has one. */
    int make(int point, MemorySegment memory, long at) {
      int stored = 0;
      for (int i = 0; i < in.length; i++) {
        in[i] =
            switch (arguments.get(i)) {
              case DeferredCall.Fixed fixed -> fixed.value().bits();
              case DeferredCall.Plain plain ->
                  marshal.get(memory, at + offsets[stored++], plain.type());
              case DeferredCall.Closure closure -> {
                int handle = handle(memory.get(JAVA_INT, at + offsets[stored++]));
                yield closure.asText() ? spell(point, handle) : handle;
              }
            };
      }
      service.call(point, in, result);
      return result[0];
    }
  }

  private final Marshal marshal;
  private final List<Call> reports;
  private final List<Call> closures;
  private final Service speller;
  private final int[] result = new int[2];

  /** The host's handle for each node of the current point's pool, by its offset in words of 8. */
  private int[] handles = new int[1];

  Replay(DeviceModule module, Linker linker, Marshal marshal) {
    this.marshal = marshal;
    reports =
        module.reports().stream().map(call -> new Call(call, Abi.RECORD_VALUES, linker)).toList();
    closures =
        module.closures().stream().map(call -> new Call(call, Abi.NODE_VALUES, linker)).toList();
    speller =
        linker.link(
            ServiceOp.CLOSURE_TEXT.extern(List.of(Type.Scalar.INT), List.of(Type.Scalar.STRING)));
  }

  /**
   * Replays a launch of so many points, of which the first is {@code from} in its batch. If it has
   * pools, {@code finished} is told of each of its points while {@link #handle} knows its closures.
   */
  void run(MemorySegment journal, MemorySegment pools, int from, int count, IntConsumer finished) {
    if (journal.byteSize() + pools.byteSize() == 0) {
      return;
    }
    long poolBytes = pools.byteSize() / count;
    handles = new int[(int) (poolBytes / Long.BYTES) + 1];
    long[] records = byPoint(journal);
    int next = 0;
    for (int point = 0; point < count; point++) {
      long pool = point * poolBytes;
      int built = Abi.POOL_NODES;
      for (; next < records.length && records[next] >> Integer.SIZE == point; next++) {
        int at = (int) records[next];
        built =
            build(
                from + point, pools, pool, built, journal.get(JAVA_INT, at + Abi.RECORD_POOL_USED));
        reports.get(journal.get(JAVA_INT, at)).make(from + point, journal, at);
      }
      if (poolBytes > 0) {
        build(from + point, pools, pool, built, pools.get(JAVA_INT, pool));
        finished.accept(point);
      }
    }
  }

  /** The host's handle for a closure of the current point. */
  int handle(int closure) {
    return handles[closure / Long.BYTES];
  }

  private int spell(int point, int handle) {
    speller.call(point, new int[] {handle}, result);
    return result[0];
  }

  /** Makes the closures of a pool's nodes between two offsets, and gives the second. */
  private int build(int point, MemorySegment pools, long pool, int from, int to) {
    int node = from;
    while (node < to) {
      Call call = closures.get(pools.get(JAVA_INT, pool + node));
      handles[node / Long.BYTES] = call.make(point, pools, pool + node);
      node += call.bytes;
    }
    return node;
  }

  /** Each record's point and then its offset, as one number. A thread's records come in order. */
  private long[] byPoint(MemorySegment journal) {
    LongStream.Builder keys = LongStream.builder();
    for (long at = 0; at < journal.byteSize(); at += reports.get(journal.get(JAVA_INT, at)).bytes) {
      keys.add((long) journal.get(JAVA_INT, at + Abi.RECORD_POINT) << Integer.SIZE | at);
    }
    return keys.build().sorted().toArray();
  }
}
