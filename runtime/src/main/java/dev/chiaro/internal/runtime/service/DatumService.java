package dev.chiaro.internal.runtime.service;

import dev.chiaro.Datum;
import dev.chiaro.DatumBatch;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.LaneService;
import dev.chiaro.internal.lowering.strings.BuiltStrings;

/** A service whose results end with a datum, of the type that one of its arguments names. */
abstract class DatumService extends LaneService {
  private final DatumWriter writer;
  private final int typeArgument;
  private final int start;
  private boolean isSettled;

  /** {@code start} is the position of the datum among the results. */
  DatumService(HostPoints points, BuiltStrings strings, int typeArgument, int start, int results) {
    super(results);
    writer = new DatumWriter(points, strings);
    this.typeArgument = typeArgument;
    this.start = start;
  }

  /** Answers the {@code i}th caller. */
  abstract void answer(LaneCall call, int i, int point, Datum result);

  /** Answers several callers that ask the same. */
  void answerAll(LaneCall call, DatumBatch results) {
    answerEach(call, results);
  }

  private void answerEach(LaneCall call, DatumBatch results) {
    for (int i = 0; i < results.count(); i++) {
      answer(call, i, results.point(i), results.datum(i));
    }
  }

  static String text(LaneCall call, int i, int position) {
    return HostText.of(call.argument(i, position));
  }

  @Override
  public final void call(LaneCall call) {
    DatumBatch results = writer.over(call, typeArgument, start);
    if (call.count() > 1 && call.isUniform()) {
      answerAll(call, results);
    } else {
      answerEach(call, results);
    }
    isSettled = writer.share();
  }

  @Override
  public final boolean isSettled() {
    return isSettled;
  }
}
