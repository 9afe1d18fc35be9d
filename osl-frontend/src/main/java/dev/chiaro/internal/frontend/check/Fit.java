package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.oso.OslType;

/**
 * How far a given type is from a wanted one. A call takes the overload whose distances add up to
 * the least, so their sizes, and not only their order, decide which function an existing shader
 * calls.
 */
enum Fit {
  SAME(0),
  INT_AS_FLOAT(23),
  SIZED_AS_UNSIZED(56),
  /** Between points, vectors and normals. */
  OTHER_SPATIAL(68),
  /** Between one of those and a colour. */
  OTHER_TRIPLE(73),
  OTHER_CONVERSION(77),
  /** The function takes any type there. */
  UNCHECKED(99),
  NONE(Integer.MAX_VALUE);

  final int distance;

  Fit(int distance) {
    this.distance = distance;
  }

  static Fit of(OslType wanted, OslType given) {
    if (wanted.equals(given)) {
      return SAME;
    } else if (!Types.assignable(wanted, given)) {
      return NONE;
    } else if (wanted.isFloat()) {
      return INT_AS_FLOAT;
    } else if (wanted.isUnsizedArray() && wanted.base() == given.base()) {
      return SIZED_AS_UNSIZED;
    } else if (Types.isSpatial(wanted.base()) && Types.isSpatial(given.base())) {
      return OTHER_SPATIAL;
    }
    return wanted.isTriple() && given.isTriple() ? OTHER_TRIPLE : OTHER_CONVERSION;
  }
}
