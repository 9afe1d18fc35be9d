package dev.chiaro.internal.batched.kernel;

import dev.chiaro.internal.ir.IrException;

/** How kernels run. The results are the same in all. */
public enum KernelTier {
  /** On the plain loops at first, and as generated code once hot and compiled by the JIT. */
  AUTO,
  /** As generated code from the first batch, however slow that is while cold. */
  FUSED,
  /** Always on the plain loops. */
  LOOPS;

  /** The tier that {@code CHIARO_WIDE_TIER} names, or {@link #AUTO}. */
  public static KernelTier byDefault() {
    String setting = System.getenv("CHIARO_WIDE_TIER");
    return switch (setting == null ? "" : setting) {
      case "", "auto", "vectors" -> AUTO;
      case "fused" -> FUSED;
      case "loops" -> LOOPS;
      default ->
          throw new IrException(
              "CHIARO_WIDE_TIER is '" + setting + "'; it must be auto, vectors, fused or loops");
    };
  }
}
