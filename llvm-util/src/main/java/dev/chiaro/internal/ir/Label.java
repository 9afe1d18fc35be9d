package dev.chiaro.internal.ir;

/** Names a construct or function body to the jumps inside it. Its id counts with the registers'. */
public record Label(int id) {
  // Written out because the generated forms are slow until the JIT has compiled them.
  @Override
  public boolean equals(Object other) {
    return other instanceof Label that && id == that.id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
