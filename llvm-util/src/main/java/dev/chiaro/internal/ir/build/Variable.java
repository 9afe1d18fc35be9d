package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;

/** A name for whichever SSA value was last assigned. The builder merges it where paths join. */
public final class Variable {
  IrValue value;

  /** The region in which the trail last noted this variable's old value. */
  int notedIn;

  boolean released;

  Variable(IrValue value, int region) {
    this.value = value;
    this.notedIn = region;
  }

  public Type type() {
    return value.type();
  }
}
