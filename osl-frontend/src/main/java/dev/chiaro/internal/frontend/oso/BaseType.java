package dev.chiaro.internal.frontend.oso;

import org.jspecify.annotations.Nullable;

/** The type of a single value, or of each element of an array. */
public enum BaseType {
  INT("int", 1),
  FLOAT("float", 1),
  STRING("string", 1),
  COLOR("color", 3),
  POINT("point", 3),
  VECTOR("vector", 3),
  NORMAL("normal", 3),
  MATRIX("matrix", 16),
  CLOSURE("closure color", 1),
  /** Holds no data: the fields are symbols of their own, named {@code variable.field}. */
  STRUCT("struct", 0),
  VOID("void", 0);

  private final String keyword;
  private final int components;

  BaseType(String keyword, int components) {
    this.keyword = keyword;
    this.components = components;
  }

  /** Returns the type that OSL spells {@code keyword}, or null. */
  public static @Nullable BaseType named(String keyword) {
    return switch (keyword) {
      case "int" -> INT;
      case "float" -> FLOAT;
      case "string" -> STRING;
      case "color" -> COLOR;
      case "point" -> POINT;
      case "vector" -> VECTOR;
      case "normal" -> NORMAL;
      case "matrix" -> MATRIX;
      case "closure color" -> CLOSURE;
      case "void" -> VOID;
      default -> null;
    };
  }

  public String keyword() {
    return keyword;
  }

  /** Returns how many scalars one value holds. */
  public int components() {
    return components;
  }

  public boolean isTriple() {
    return components == 3;
  }

  /** Whether the components are floats. */
  public boolean isFloatBased() {
    return this == FLOAT || components > 1;
  }
}
