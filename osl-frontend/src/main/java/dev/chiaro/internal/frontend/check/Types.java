package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;

/** Which types convert to which. */
public final class Types {
  /** The type of something whose error has been reported. It draws no further errors. */
  static final OslType ERROR = OslType.struct("<error>");

  /** A built-in's parameter that takes any single value. */
  static final OslType ANY = OslType.struct("any");

  /** A built-in's parameter that takes any array. */
  static final OslType ANY_ARRAY = ANY.arrayOf(OslType.UNSIZED);

  /** The expected type in a place that expects nothing in particular. */
  static final OslType UNKNOWN = OslType.struct("<unknown>");

  private Types() {}

  /** Whether both hold the same data, so that one can stand for the other without conversion. */
  public static boolean equivalent(OslType a, OslType b) {
    boolean elements =
        a.base() == b.base()
            ? a.structName().equals(b.structName())
            : a.base().isTriple() && b.base().isTriple();
    boolean lengths =
        a.arrayLength() == b.arrayLength()
            || (a.isArray() && b.isArray() && (a.isUnsizedArray() || b.isUnsizedArray()));
    return elements && lengths;
  }

  /** Whether {@code source} converts to {@code target} without a cast. */
  static boolean assignable(OslType target, OslType source) {
    return equivalent(target, source)
        || (target.base().isFloatBased() && !target.isArray() && isScalar(source));
  }

  /** As in the reference, a lone point, vector or normal may be passed for an array of them. */
  static boolean standsForArray(OslType formal, OslType given) {
    return formal.isUnsizedArray()
        && !given.isArray()
        && isSpatial(formal.base())
        && isSpatial(given.base());
  }

  static boolean isScalar(OslType type) {
    return type.isInt() || type.isFloat();
  }

  static boolean isNumeric(OslType type) {
    return !type.isArray() && (type.isInt() || type.base().isFloatBased());
  }

  /** Whether a value of this type can be tested for being non-zero. */
  static boolean isTestable(OslType type) {
    return isNumeric(type) || type.isString() || type.isClosure();
  }

  static boolean isSpatial(BaseType base) {
    return base.isTriple() && base != BaseType.COLOR;
  }

  /** Returns the one of two compatible types that can hold both; {@code b} for two triples. */
  static OslType wider(OslType a, OslType b) {
    int difference = a.base().components() - b.base().components();
    return difference < 0 || (difference == 0 && b.base().isFloatBased()) ? b : a;
  }

  /** Returns the type as OSL source spells it. */
  public static String spell(OslType type) {
    return type.toString().replace("struct ", "");
  }

  public static String quote(OslType type) {
    return "'" + spell(type) + "'";
  }
}
