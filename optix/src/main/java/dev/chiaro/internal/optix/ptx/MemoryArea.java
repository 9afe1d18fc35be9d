package dev.chiaro.internal.optix.ptx;

import java.util.Locale;

/** A piece of device memory that code reaches through one pointer. */
public enum MemoryArea {
  GLOBALS,
  /** Variables of one point. */
  GROUPDATA,
  /** The host's answers for one point. */
  USERDATA,
  /** The output parameters of one point. */
  OUTPUTS,
  INTERACTIVE,
  /** The host's answers for all points. */
  ANSWERS,
  /** Where a launch copies the globals that one point's shaders wrote. */
  WRITTEN,
  CONTEXT,
  JOURNAL,
  /** The parameters of a kernel that calls groups. */
  LAUNCH,
  /** The block that all threads of such a kernel read. */
  SHARED,
  /** The first word of a thread's own block. */
  OWN;

  /** The register that holds the pointer. */
  String register() {
    return "%" + this;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
