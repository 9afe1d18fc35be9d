package dev.chiaro.internal.ir;

import org.jspecify.annotations.Nullable;

/** An SSA value: the result of an instruction, or a parameter of a function or loop. */
public final class Register implements IrValue {
  private final int id;
  private final Type type;
  private @Nullable Instruction definition;

  public Register(int id, Type type) {
    this.id = id;
    this.type = type;
  }

  /** Unique in its function and below {@link Function#idCount}, so side tables can be arrays. */
  public int id() {
    return id;
  }

  @Override
  public Type type() {
    return type;
  }

  /** The primitive or GEP that computes this, if one does. */
  public @Nullable Instruction definition() {
    return definition;
  }

  /** Sets the {@link #definition}. The builder or the parser calls this once. */
  public void define(Instruction instruction) {
    definition = instruction;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }
}
