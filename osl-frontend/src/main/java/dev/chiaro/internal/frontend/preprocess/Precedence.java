package dev.chiaro.internal.frontend.preprocess;

/** How tightly the binary operators of C, and so of OSL, bind. */
public final class Precedence {
  private Precedence() {}

  /** Returns a level from 1, the loosest, to 10; or 0 if {@code symbol} is no binary operator. */
  public static int of(String symbol) {
    return switch (symbol) {
      case "||" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", ">", "<=", ">=" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "%" -> 10;
      default -> 0;
    };
  }
}
