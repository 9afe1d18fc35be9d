package dev.chiaro.internal.ir;

import java.util.Locale;

/** An address space: who owns a root, and how long its contents last. */
public enum Space {
  /** A table whose contents are part of the module. */
  CONSTANT,
  /** Filled by the host once for all points of a batch. */
  UNIFORM,
  /** Filled by the host for each point. */
  INPUT,
  /** Written for each point, and read by the host. */
  OUTPUT,
  /** Scratch memory of one point that several functions share. Undefined until written. */
  GROUP,
  /** Scratch memory of one call of one function. Undefined until written. */
  LOCAL;

  public boolean isReadOnly() {
    return this == CONSTANT || this == UNIFORM || this == INPUT;
  }

  /** Whether the host never sees it, so that passes may change or remove it. */
  public boolean isScratch() {
    return this == GROUP || this == LOCAL;
  }

  /** Whether the host reads or writes it. */
  public boolean isInterface() {
    return this == UNIFORM || this == INPUT || this == OUTPUT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
