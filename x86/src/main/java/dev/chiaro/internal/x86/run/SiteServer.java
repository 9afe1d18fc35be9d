package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WideService;
import dev.chiaro.internal.x86.select.Site;
import dev.chiaro.internal.x86.select.Workspace;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Makes the calls of one site: it takes the arguments from the workspace, and leaves the results.
 */
final class SiteServer {
  private final Service service;
  private final IntBuffer workspace;
  private final int lanes;
  private final int firstArgument;
  private final int firstResult;

  /** The positions of the arguments that are the same in all lanes, and of those that are not. */
  private final int[] uniform;

  private final int[] varying;
  private final boolean[] isBool;
  private final int[] arguments;
  private final int[] results;

  /** The arguments and then the results, as they lie in the workspace. */
  private final int[] words;

  /** What a result is multiplied by: -1 for a wide bool, and else 1. */
  private final int[] signs;

  /** For a {@link WideService}. */
  private final int[] active;

  private final float[][] floatResults;
  private final int[][] intResults;

  SiteServer(Site site, Service service, IntBuffer workspace) {
    this.service = service;
    this.workspace = workspace;
    lanes = site.lanes();
    firstArgument = site.argument(0) / Integer.BYTES;
    firstResult = site.result(0) / Integer.BYTES;
    List<Value> given = site.call().arguments();
    List<Type.Scalar> types = site.call().extern().results();
    arguments = new int[given.size()];
    results = new int[types.size()];
    words = new int[lanes * (arguments.length + results.length)];
    isBool = new boolean[given.size()];
    int[] positions = new int[given.size()];
    int uniforms = 0;
    int others = positions.length;
    for (int i = 0; i < given.size(); i++) {
      isBool[i] = Type.scalarOf(given.get(i).type()) == Type.Scalar.BOOL;
      if (given.get(i) instanceof Constant constant) {
        arguments[i] = constant.bits();
      } else {
        positions[given.get(i).type() instanceof Type.Wide ? --others : uniforms++] = i;
      }
    }
    uniform = Arrays.copyOf(positions, uniforms);
    varying = Arrays.copyOfRange(positions, others, positions.length);
    boolean servesAll = lanes > 1 && varying.length == 0 && service instanceof WideService;
    active = new int[servesAll ? lanes : 0];
    floatResults = new float[results.length][];
    intResults = new int[results.length][];
    signs = new int[results.length];
    for (int i = 0; i < results.length; i++) {
      signs[i] = lanes > 1 && types.get(i) == Type.Scalar.BOOL ? -1 : 1;
      if (servesAll && types.get(i) == Type.Scalar.FLOAT) {
        floatResults[i] = new float[lanes];
      } else if (servesAll) {
        intResults[i] = new int[lanes];
      }
    }
  }

  void serve() {
    int origin = workspace.get(Workspace.POINT / Integer.BYTES) / Integer.BYTES;
    for (int i : uniform) {
      arguments[i] = workspace.get(firstArgument + lanes * i);
    }
    if (lanes == 1) {
      service.call(origin, arguments, results);
      for (int i = 0; i < results.length; i++) {
        workspace.put(firstResult + i, results[i]);
      }
      return;
    }
    int mask = workspace.get(Workspace.LANES / Integer.BYTES);
    if (active.length > 0) {
      serveAll((WideService) service, origin, mask);
    } else {
      serveEach(origin, mask);
    }
    workspace.put(firstResult, words, lanes * arguments.length, lanes * results.length);
  }

  private void serveEach(int origin, int mask) {
    workspace.get(firstArgument, words, 0, varying.length == 0 ? 0 : lanes * arguments.length);
    for (int left = mask; left != 0; left &= left - 1) {
      int lane = Integer.numberOfTrailingZeros(left);
      for (int i : varying) {
        arguments[i] = isBool[i] ? words[lanes * i + lane] & 1 : words[lanes * i + lane];
      }
      service.call(origin + lane, arguments, results);
      for (int i = 0; i < results.length; i++) {
        words[lanes * (arguments.length + i) + lane] = signs[i] * results[i];
      }
    }
  }

  private void serveAll(WideService wide, int origin, int mask) {
    int count = 0;
    for (int left = mask; left != 0; left &= left - 1) {
      active[count++] = Integer.numberOfTrailingZeros(left);
    }
    for (int i = 0; i < results.length; i++) {
      if (intResults[i] != null) {
        Arrays.fill(intResults[i], 0);
      } else {
        Arrays.fill(floatResults[i], 0);
      }
    }
    if (count > 0) {
      wide.call(origin, active, count, arguments, floatResults, intResults);
    }
    for (int i = 0; i < results.length; i++) {
      int start = lanes * (arguments.length + i);
      for (int lane = 0; lane < lanes; lane++) {
        words[start + lane] =
            intResults[i] != null
                ? intResults[i][lane]
                : Float.floatToRawIntBits(floatResults[i][lane]);
      }
    }
  }
}
