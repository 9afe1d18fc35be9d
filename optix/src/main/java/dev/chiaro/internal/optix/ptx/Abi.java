package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.lowering.group.GlobalRoots;
import java.util.HashMap;
import java.util.Map;

/**
 * The byte offsets that are the same in every program. Renderers rely on them, so they never
 * change; {@code docs/gpu.md} explains each.
 */
public final class Abi {
  /** The reference's {@code ShaderGlobals}. */
  static final int GLOBALS_BYTES = 312;

  static final int GLOBALS_CONTEXT = 240;

  // The context, of which each thread has its own.
  static final int CONTEXT_JOURNAL = 0;
  static final int CONTEXT_ANSWERS = 8;
  static final int CONTEXT_POOL = 16;
  static final int CONTEXT_POOL_BYTES = 24;
  static final int CONTEXT_POOL_USED = 28;
  static final int CONTEXT_ATLAS = 32;
  static final int CONTEXT_BYTES = 64;

  // The journal, which the threads of a launch share.
  public static final int JOURNAL_USED = 0;
  public static final int JOURNAL_CAPACITY = 8;
  public static final int JOURNAL_STOP = 12;
  public static final int JOURNAL_RECORDS = 16;

  // The bits of the journal's stop word. Any of them ends every loop.
  public static final int CANCELLED = 1;
  public static final int JOURNAL_FULL = 2;
  public static final int POOL_FULL = 4;

  // A record of the journal, or a node of a pool. Both start with their kind.
  public static final int RECORD_POINT = 4;
  public static final int RECORD_POOL_USED = 8;
  public static final int RECORD_VALUES = 12;
  public static final int NODE_VALUES = 4;

  /** A closure is the offset of its node. The first lies here, so that 0 is the null closure. */
  public static final int POOL_NODES = 8;

  // The parameters of the kernel, and of the ray-generation program.
  public static final int LAUNCH_COUNT = 0;
  public static final int LAUNCH_WIDTH = 4;
  public static final int LAUNCH_USERDATA = 8;
  public static final int LAUNCH_OUTPUTS = 16;
  public static final int LAUNCH_INTERACTIVE = 24;
  public static final int LAUNCH_WRITTEN = 32;
  public static final int LAUNCH_JOURNAL = 40;
  public static final int LAUNCH_ANSWERS = 48;
  public static final int LAUNCH_GROUPDATA = 56;
  public static final int LAUNCH_POOLS = 64;
  public static final int LAUNCH_POOL_BYTES = 72;
  public static final int LAUNCH_ATLAS = 80;
  public static final int LAUNCH_INPUTS = 128;

  // An input of a launch: its address, and the bytes from one column and one row to the next.
  public static final int INPUT_X_STRIDE = 8;
  public static final int INPUT_Y_STRIDE = 12;
  public static final int INPUT_BYTES = 16;

  /** The threads in a block of the kernel. */
  public static final int BLOCK = 128;

  /** Group data past this size lies in a buffer, and not on each thread's stack. */
  public static final int MOST_STACK_BYTES = 8192;

  private Abi() {}

  /** The offset of each root of the globals, inputs and outputs alike. */
  static Map<String, Integer> globals() {
    Map<String, Integer> offsets = new HashMap<>();
    for (GlobalRoots global : GlobalRoots.values()) {
      int bytes = Float.BYTES * global.type().components();
      for (int i = 0; i < global.type().components(); i++) {
        int at = offsetOf(global) + Float.BYTES * i;
        offsets.put(global.input(i), at);
        offsets.put(global.output(i), at);
        if (global.hasDerivatives()) {
          offsets.put(global.inputDx(i), at + bytes);
          offsets.put(global.inputDy(i), at + 2 * bytes);
        }
      }
    }
    return offsets;
  }

  static int offsetOf(GlobalRoots global) {
    return switch (global) {
      case P -> 0;
      case DPDZ -> 36;
      case I -> 48;
      case N -> 84;
      case NG -> 96;
      case U -> 108;
      case V -> 120;
      case DPDU -> 132;
      case DPDV -> 144;
      case TIME -> 156;
      case DTIME -> 160;
      case DPDTIME -> 164;
      case PS -> 176;
      case CI -> 288;
      case SURFACE_AREA -> 296;
      case FLIP_HANDEDNESS -> 304;
      case BACKFACING -> 308;
    };
  }
}
