package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.ir.exec.LaneService;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.x86.select.ServiceSite;
import dev.chiaro.internal.x86.select.Workspace;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the calls of one site: it takes the arguments from the workspace, and leaves the results.
 */
final class SiteServer implements LaneCall {
  private final Service service;
  private final IntBuffer workspace;
  private final int lanes;
  private final int firstArgument;
  private final int firstResult;
  private final int memo;

  /** The positions of the arguments that are stored and the same in all lanes. */
  private final int[] uniform;

  /** For an argument that differs between lanes, the bits that count; for any other, 0. */
  private final int[] varyingBits;

  private final boolean varies;
  private final int[] arguments;
  private final int[] results;

  /** What a result is multiplied by: -1 for a wide bool, and else 1. */
  private final int[] signs;

  /** The arguments and then the results of all lanes, as they lie in the workspace. */
  private final int[] words;

  private final int[] active;
  private int count;
  private int origin;

  SiteServer(ServiceSite site, Service service, IntBuffer workspace) {
    this.service = service;
    this.workspace = workspace;
    lanes = site.lanes();
    memo = site.memo() / Integer.BYTES;
    firstArgument = site.argument(0) / Integer.BYTES;
    firstResult = site.result(0) / Integer.BYTES;
    List<IrValue> given = site.call().arguments();
    List<Type.Scalar> types = site.call().extern().results();
    arguments = new int[given.size()];
    results = new int[types.size()];
    words = new int[lanes * (arguments.length + results.length)];
    active = new int[lanes];
    varyingBits = new int[given.size()];
    int[] stored = new int[given.size()];
    int uniforms = 0;
    boolean anyVaries = false;
    for (int i = 0; i < given.size(); i++) {
      if (given.get(i) instanceof Constant constant) {
        arguments[i] = constant.bits();
      } else if (given.get(i).type() instanceof Type.Wide wide) {
        varyingBits[i] = wide.element() == Type.Scalar.BOOL ? 1 : -1;
        anyVaries = true;
      } else {
        stored[uniforms++] = i;
      }
    }
    uniform = Arrays.copyOf(stored, uniforms);
    varies = anyVaries;
    signs = new int[results.length];
    for (int i = 0; i < signs.length; i++) {
      signs[i] = types.get(i) == Type.Scalar.BOOL ? -1 : 1;
    }
  }

  void serve() {
    origin = workspace.get(Workspace.POINT / Integer.BYTES) / Integer.BYTES;
    for (int i : uniform) {
      arguments[i] = workspace.get(firstArgument + lanes * i);
    }
    if (lanes == 1) {
      service.call(origin, arguments, results);
      for (int i = 0; i < results.length; i++) {
        workspace.put(firstResult + i, results[i]);
      }
      var _ = remember();
      return;
    }
    count = 0;
    for (int left = workspace.get(Workspace.LANES / Integer.BYTES); left != 0; left &= left - 1) {
      active[count++] = Integer.numberOfTrailingZeros(left);
    }
    if (varies) {
      workspace.get(firstArgument, words, 0, lanes * arguments.length);
    }
    if (service instanceof LaneService all) {
      Arrays.fill(words, lanes * arguments.length, words.length, 0);
      all.call(this);
    } else {
      serveEach();
    }
    if (remember()) {
      for (int start = lanes * arguments.length; start < words.length; start += lanes) {
        Arrays.fill(words, start, start + lanes, words[start + active[0]]);
      }
    }
    workspace.put(firstResult, words, lanes * arguments.length, lanes * results.length);
  }

  /** Tells the code whether it can use these results for all further points. */
  private boolean remember() {
    if (memo == 0) {
      return false;
    }
    boolean isSettled = service.isSettled() && (lanes == 1 || count > 0);
    workspace.put(memo, isSettled ? 1 : 0);
    return isSettled;
  }

  private void serveEach() {
    for (int i = 0; i < count; i++) {
      for (int position = 0; varies && position < arguments.length; position++) {
        arguments[position] = argument(i, position);
      }
      service.call(point(i), arguments, results);
      for (int position = 0; position < results.length; position++) {
        result(i, position, results[position]);
      }
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int point(int i) {
    return origin + active[i];
  }

  @Override
  public boolean isUniform() {
    return !varies;
  }

  @Override
  public int argument(int i, int position) {
    int bits = varyingBits[position];
    return bits == 0 ? arguments[position] : words[lanes * position + active[i]] & bits;
  }

  @Override
  public void result(int i, int position, int bits) {
    words[lanes * (arguments.length + position) + active[i]] = signs[position] * bits;
  }
}
