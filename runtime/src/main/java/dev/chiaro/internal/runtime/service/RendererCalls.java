package dev.chiaro.internal.runtime.service;

import dev.chiaro.Datum;
import dev.chiaro.DatumBatch;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.strings.BuiltStrings;

/** The services that ask the renderer for a value at a point. */
record RendererCalls(HostPoints points, BuiltStrings strings) {
  Service attribute(int results) {
    return new DatumService(points, strings, 3, 0, results) {
      @Override
      void answer(LaneCall call, int i, int point, Datum result) {
        points.renderer.attribute(
            point, text(call, i, 0), text(call, i, 1), call.argument(i, 2), result);
      }

      @Override
      void answerAll(LaneCall call, DatumBatch batch) {
        points.renderer.attribute(text(call, 0, 0), text(call, 0, 1), call.argument(0, 2), batch);
      }
    };
  }

  Service userData(int results) {
    return new DatumService(points, strings, 1, 0, results) {
      @Override
      void answer(LaneCall call, int i, int point, Datum result) {
        points.renderer.userData(point, text(call, i, 0), result);
      }

      @Override
      void answerAll(LaneCall call, DatumBatch batch) {
        points.renderer.userData(text(call, 0, 0), batch);
      }
    };
  }

  Service traceMessage(int results) {
    return new DatumService(points, strings, 1, 1, results) {
      @Override
      void answer(LaneCall call, int i, int point, Datum result) {
        call.result(i, 0, points.renderer.traceMessage(point, text(call, i, 0), result) ? 1 : 0);
      }
    };
  }
}
