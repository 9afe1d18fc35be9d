package dev.chiaro;

import dev.chiaro.internal.lowering.group.GlobalRoots;

/** What the host says of each point, in common space, and what shaders hand back. */
public enum Global {
  P,
  I,
  N,
  NG,
  U,
  V,
  DPDU,
  DPDV,
  DPDZ,
  TIME,
  DTIME,
  DPDTIME,
  PS,
  /** The result of {@code surfacearea()}. */
  SURFACE_AREA,
  /** The result of {@code backfacing()}: an int. */
  BACKFACING,
  /** Non-zero if {@code calculatenormal} must turn its result round: an int. */
  FLIP_HANDEDNESS,
  /** The closure that a surface hands back. It has no input. */
  CI;

  @SuppressWarnings("ImmutableEnumChecker") // A DataType is immutable.
  private final DataType type = DataType.parse(lowered().type().keyword());

  GlobalRoots lowered() {
    return GlobalRoots.valueOf(name());
  }

  /** What shaders call it, such as {@code dPdu}. */
  public String oslName() {
    return lowered().oslName();
  }

  public DataType type() {
    return type;
  }

  /**
   * Whether it takes derivatives, as {@code P}, {@code I}, {@code u}, {@code v} and {@code Ps} do.
   */
  public boolean hasDerivatives() {
    return lowered().hasDerivatives();
  }
}
