package dev.chiaro.internal.x86.encode;

/** How much of its registers an instruction works on. A mask register counts as a doubleword. */
public enum Size {
  DWORD(4),
  QWORD(8),
  XMM(16),
  YMM(32),
  ZMM(64);

  public final int bytes;

  Size(int bytes) {
    this.bytes = bytes;
  }
}
