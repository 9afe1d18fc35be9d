package dev.chiaro.internal.ir.build;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Value;

/** A name for whichever SSA value was last assigned. The builder merges it where paths join. */
public final class Variable {
  Value value;

  /** The region in which the trail last noted this variable's old value. */
  int notedIn;

  boolean released;

  Variable(Value value, int region) {
    this.value = value;
    this.notedIn = region;
  }

  public Type type() {
    return value.type();
  }
}
