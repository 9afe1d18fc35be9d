package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.frontend.oso.BaseType;
import org.jspecify.annotations.Nullable;

/** What the host says of each point. Each component has a scalar root in the input space. */
public enum GlobalRoots {
  P("P", BaseType.POINT, true),
  I("I", BaseType.VECTOR, true),
  N("N", BaseType.NORMAL, false),
  NG("Ng", BaseType.NORMAL, false),
  U("u", BaseType.FLOAT, true),
  V("v", BaseType.FLOAT, true),
  DPDU("dPdu", BaseType.VECTOR, false),
  DPDV("dPdv", BaseType.VECTOR, false),
  DPDZ("dPdz", BaseType.VECTOR, false),
  TIME("time", BaseType.FLOAT, false),
  DTIME("dtime", BaseType.FLOAT, false),
  DPDTIME("dPdtime", BaseType.VECTOR, false),
  PS("Ps", BaseType.POINT, true),
  SURFACE_AREA("surfacearea", BaseType.FLOAT, false),
  BACKFACING("backfacing", BaseType.INT, false),
  FLIP_HANDEDNESS("flipHandedness", BaseType.INT, false),
  /** Has no input: it starts as the null closure. */
  CI("Ci", BaseType.CLOSURE, false);

  private final String oslName;
  private final BaseType type;
  private final boolean hasDerivatives;

  GlobalRoots(String oslName, BaseType type, boolean hasDerivatives) {
    this.oslName = oslName;
    this.type = type;
    this.hasDerivatives = hasDerivatives;
  }

  /** Returns the global that shaders call {@code name}, or null. */
  public static @Nullable GlobalRoots named(String name) {
    for (GlobalRoots global : values()) {
      if (global.oslName.equals(name)) {
        return global;
      }
    }
    return null;
  }

  public String oslName() {
    return oslName;
  }

  public BaseType type() {
    return type;
  }

  public boolean hasDerivatives() {
    return hasDerivatives;
  }

  /** The input root of one component, such as {@code u} or {@code P.x}. */
  public String input(int component) {
    return type.isTriple() ? oslName + "." + "xyz".charAt(component) : oslName;
  }

  public String inputDx(int component) {
    return Roots.dx(input(component));
  }

  public String inputDy(int component) {
    return Roots.dy(input(component));
  }

  /** The output root of a component's final value. It exists if some layer may write the global. */
  public String output(int component) {
    return input(component) + ".out";
  }
}
