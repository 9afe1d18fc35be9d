package dev.chiaro.internal.frontend.oso;

/** The ops of a master from {@code begin} up to, but not including, {@code end}. */
public record CodeRange(int begin, int end) {
  public static final CodeRange EMPTY = new CodeRange(0, 0);

  public boolean isEmpty() {
    return begin == end;
  }
}
