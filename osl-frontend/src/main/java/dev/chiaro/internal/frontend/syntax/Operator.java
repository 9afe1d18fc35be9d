package dev.chiaro.internal.frontend.syntax;

import org.jspecify.annotations.Nullable;

/** The unary and binary operators, each with its spelling and the name of its op. */
public enum Operator {
  ADD("+", "add"),
  SUBTRACT("-", "sub"),
  MULTIPLY("*", "mul"),
  DIVIDE("/", "div"),
  REMAINDER("%", "mod"),
  EQUAL("==", "eq"),
  NOT_EQUAL("!=", "neq"),
  LESS("<", "lt"),
  LESS_EQUAL("<=", "le"),
  GREATER(">", "gt"),
  GREATER_EQUAL(">=", "ge"),
  BIT_AND("&", "bitand"),
  BIT_OR("|", "bitor"),
  XOR("^", "xor"),
  SHIFT_LEFT("<<", "shl"),
  SHIFT_RIGHT(">>", "shr"),
  AND("&&", "and"),
  OR("||", "or"),
  NEGATE("-", "neg"),
  NOT("!", "not"),
  COMPLEMENT("~", "compl");

  private static final Operator[] ALL = values();

  private final String symbol;
  private final String opName;
  private final String overloadName;

  Operator(String symbol, String opName) {
    this.symbol = symbol;
    this.opName = opName;
    overloadName = "__operator__" + opName + "__";
  }

  /** Returns the operator spelled {@code symbol}; the binary one for {@code -}. */
  static @Nullable Operator spelled(String symbol) {
    for (Operator operator : ALL) {
      if (operator.symbol.equals(symbol)) {
        return operator;
      }
    }
    return null;
  }

  public String symbol() {
    return symbol;
  }

  public String opName() {
    return opName;
  }

  /** Returns the name of the functions that overload this operator. */
  public String overloadName() {
    return overloadName;
  }

  public boolean isArithmetic() {
    return this == ADD || this == SUBTRACT || this == MULTIPLY || this == DIVIDE;
  }

  public boolean isLogical() {
    return this == AND || this == OR;
  }
}
