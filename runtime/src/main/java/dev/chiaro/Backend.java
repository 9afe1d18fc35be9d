package dev.chiaro;

/** What a shading system compiles its groups for. */
public enum Backend {
  /** The quickest way to shade one point or a few. */
  SCALAR,
  /** The quickest way to shade many. It needs {@code chiaro-batched} on the class path. */
  WIDE,
  /** An NVIDIA GPU, through its driver alone. It needs {@code chiaro-optix} on the class path. */
  CUDA,
  /** The same GPU, with each group as OptiX direct callables. */
  OPTIX
}
