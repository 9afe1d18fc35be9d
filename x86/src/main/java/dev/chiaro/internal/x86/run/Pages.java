package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.exec.BackendUnavailable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Memory from Linux, which is given back once nothing refers to it. It starts as zeros. */
@SuppressWarnings("restricted") // The provider has checked that native access is enabled.
public final class Pages {
  private static final MemorySegment MMAP = NativeCalls.find("mmap");
  private static final MemorySegment MPROTECT = NativeCalls.find("mprotect");
  private static final MemorySegment MUNMAP = NativeCalls.find("munmap");
  private static final int READ = 1;
  private static final int WRITE = 2;
  private static final int EXECUTE = 4;
  private static final int PRIVATE_AND_ANONYMOUS = 0x22;

  private Pages() {}

  /** A page takes no memory until it is written. */
  static MemorySegment writable(int bytes) {
    long address = NativeCalls.call(MMAP, 0, bytes, READ | WRITE, PRIVATE_AND_ANONYMOUS, -1, 0);
    if (address == -1) {
      throw new OutOfMemoryError("the system has no " + bytes + " bytes for machine code");
    }
    return MemorySegment.ofAddress(address)
        .reinterpret(bytes, Arena.ofAuto(), _ -> NativeCalls.call(MUNMAP, address, bytes, 0));
  }

  /**
   * Pages that hold code. They stop being writable as they become executable.
   *
   * @throws BackendUnavailable if the system refuses
   */
  public static MemorySegment executable(byte[] code) {
    MemorySegment pages = writable(code.length);
    pages.asByteBuffer().put(0, code);
    if ((int) NativeCalls.call(MPROTECT, pages.address(), code.length, READ | EXECUTE) != 0) {
      throw new BackendUnavailable("the system refuses executable memory");
    }
    return pages;
  }
}
