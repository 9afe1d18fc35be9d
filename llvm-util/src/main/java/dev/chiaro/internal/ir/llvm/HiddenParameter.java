package dev.chiaro.internal.ir.llvm;

import java.util.List;
import java.util.Locale;

/** What the host gives the entry point, and each function hands to the callees that need it. */
enum HiddenParameter {
  UNIFORMS,
  INPUTS,
  OUTPUTS,
  SCRATCH,
  /** Goes to every service. Its first 32 bits are not zero once the host has cancelled. */
  CONTEXT,
  /** The number by which services know the point, or a batch's first point. */
  POINT;

  /** Those that point to a struct of roots. */
  static final List<HiddenParameter> STRUCTS = List.of(UNIFORMS, INPUTS, OUTPUTS, SCRATCH);

  String register() {
    return "%" + name().toLowerCase(Locale.ROOT);
  }

  String pointee() {
    return this == CONTEXT ? "i32" : "%struct." + name().toLowerCase(Locale.ROOT);
  }
}
