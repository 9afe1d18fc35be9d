package dev.chiaro.internal.runtime.service;

import dev.chiaro.RendererServices;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WideService;

/** The services that ask the renderer about a point, which it knows by an index of its own. */
final class RendererCalls {
  private final RendererServices renderer;
  private final DatumWriter.Single datum;
  private final DatumWriter.Wide data;
  private final RayArguments ray = new RayArguments();
  private int first;

  RendererCalls(RendererServices renderer, BuiltStrings strings) {
    this.renderer = renderer;
    datum = new DatumWriter.Single(strings);
    data = new DatumWriter.Wide(strings);
  }

  void beginBatch(int firstPoint) {
    first = firstPoint;
  }

  Service attribute() {
    TypeNames types = new TypeNames();
    return new WideService() {
      @Override
      public void call(int point, int[] in, int[] out) {
        renderer.attribute(
            first + point,
            HostText.of(in[0]),
            HostText.of(in[1]),
            in[2],
            datum.over(types.of(in[3]), out, 0));
      }

      @Override
      public void call(
          int origin, int[] lanes, int count, int[] in, float[][] floats, int[][] ints) {
        renderer.attribute(
            HostText.of(in[0]),
            HostText.of(in[1]),
            in[2],
            data.over(types.of(in[3]), first + origin, lanes, count, floats, ints));
      }
    };
  }

  Service userData() {
    TypeNames types = new TypeNames();
    return new WideService() {
      @Override
      public void call(int point, int[] in, int[] out) {
        renderer.userData(first + point, HostText.of(in[0]), datum.over(types.of(in[1]), out, 0));
      }

      @Override
      public void call(
          int origin, int[] lanes, int count, int[] in, float[][] floats, int[][] ints) {
        renderer.userData(
            HostText.of(in[0]),
            data.over(types.of(in[1]), first + origin, lanes, count, floats, ints));
      }
    };
  }

  Service trace() {
    return (point, in, out) -> out[0] = renderer.trace(first + point, ray.over(in)) ? 1 : 0;
  }

  Service traceMessage() {
    TypeNames types = new TypeNames();
    return (point, in, out) -> {
      boolean hit =
          renderer.traceMessage(
              first + point, HostText.of(in[0]), datum.over(types.of(in[1]), out, 1));
      out[0] = hit ? 1 : 0;
    };
  }
}
