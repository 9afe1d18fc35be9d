package dev.chiaro.internal.ir;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a pointer at compile time, found from its GEPs and never from its type.
 *
 * @param base a root or a pointer parameter
 * @param cell the offset from the base, counting each index that is not constant as 0
 * @param exact whether every index is constant
 */
public record Address(IrValue base, int cell, boolean exact) {
  public static Address of(IrValue pointer) {
    IrValue base = pointer;
    int cell = 0;
    boolean exact = true;
    while (base instanceof Register register
        && register.definition() instanceof Instruction.Gep gep) {
      // An index out of range can only stand in code that never runs.
      if (gep.index() instanceof Constant index
          && index.bits() >= 0
          && index.bits() < gep.aggregate().length()) {
        cell += gep.aggregate().offset(index.bits());
      } else {
        exact = false;
      }
      base = gep.base();
    }
    return new Address(base, cell, exact);
  }

  /** The root, or null if the pointer derives from a parameter. */
  public @Nullable Root root() {
    return base instanceof Root root ? root : null;
  }

  public Space space() {
    return ((Type.Pointer) base.type()).space();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Address that
        && base.equals(that.base)
        && cell == that.cell
        && exact == that.exact;
  }

  @Override
  public int hashCode() {
    return base.hashCode() * 31 + cell;
  }
}
