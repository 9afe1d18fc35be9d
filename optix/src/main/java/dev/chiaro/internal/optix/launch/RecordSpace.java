package dev.chiaro.internal.optix.launch;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.strings.Quota;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.ptx.Abi;
import dev.chiaro.internal.optix.ptx.ByteLayout;

/**
 * How many points a launch has, and its space for the journal and for each point's pool. Device
 * code changes nothing outside its launch, so one that runs out of space is made again with more.
 */
record RecordSpace(int points, int journalBytes, int poolBytes) {
  /** A launch whose journal is full is made smaller, down to this, before the journal grows. */
  static final int FEWEST_POINTS = 1 << 10;

  private static final int GROWTH = 8;

  /** What the pools of all points of a launch may take together. */
  private static final int POOLS_MEBIBYTES = 512;

  /** Room for each kind of node once, which is nearly always enough. */
  static RecordSpace initial(DeviceModule module, int points) {
    int nodes =
        module.closures().stream()
            .mapToInt(call -> ByteLayout.ofRecord(Abi.NODE_VALUES, call.stored()))
            .sum();
    return new RecordSpace(
        points,
        module.reports().isEmpty() ? 0 : 1 << 20,
        nodes == 0 ? 0 : Abi.POOL_NODES + 2 * nodes);
  }

  /**
   * More of whatever the stop word says was full.
   *
   * @throws DiagnosticException past the limits
   */
  RecordSpace grown(int stop, int count) {
    if ((stop & Abi.JOURNAL_FULL) != 0 && count > FEWEST_POINTS) {
      return new RecordSpace(Math.max(count / GROWTH, FEWEST_POINTS), journalBytes, poolBytes);
    }
    return new RecordSpace(
        points,
        (stop & Abi.JOURNAL_FULL) == 0
            ? journalBytes
            : grow(journalBytes, 1, Quota.MEBIBYTES, "printed texts"),
        (stop & Abi.POOL_FULL) == 0
            ? poolBytes
            : grow(
                poolBytes, count, Math.min(POOLS_MEBIBYTES, Quota.MEBIBYTES * count), "closures"));
  }

  /** The same, with no more for the pools of so many points than they may have. */
  RecordSpace within(int count) {
    return new RecordSpace(points, journalBytes, Math.min(poolBytes, most(count, POOLS_MEBIBYTES)));
  }

  private static int grow(int bytes, int count, int mebibytes, String what) {
    if (bytes >= most(count, mebibytes)) {
      throw new DiagnosticException(
          "the shader's " + what + " take more than the limit of " + mebibytes + " MiB");
    }
    return (int) Math.min((long) bytes * GROWTH, most(count, mebibytes));
  }

  private static int most(int count, int mebibytes) {
    return (mebibytes << 20) / count & -Long.BYTES;
  }
}
