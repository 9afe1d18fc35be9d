package dev.chiaro.internal.optix.ptx;

/**
 * The byte offsets in the parameters of a kernel that calls groups. They lie in global memory, and
 * the kernel's one parameter is their address. Only this module knows them.
 */
public final class KernelAbi {
  /** The address of these parameters, which OptiX copies to the program's variable. */
  public static final int SELF = 0;

  public static final int SHARED = 8;
  public static final int OWN = 16;
  public static final int RESULTS = 24;
  public static final int JOURNAL = 32;
  public static final int ATLAS = 40;
  public static final int GROUPDATA = 48;

  /** The handle of the acceleration structure. */
  public static final int TRIANGLES = 56;

  /** The answers and the interactive parameters of each part follow. */
  public static final int BYTES = 64;

  /**
   * The own blocks of so many threads are interleaved word by word, so that a warp's access to one
   * word is to one line of memory.
   */
  public static final int WARP = 32;

  private KernelAbi() {}
}
