package dev.chiaro.internal.optix.ptx;

/** What a program is wrapped for. */
public enum Api {
  /** A kernel. */
  CUDA,
  /** Direct callables, and a ray-generation program that drives them. */
  OPTIX
}
