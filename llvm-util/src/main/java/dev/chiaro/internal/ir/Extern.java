package dev.chiaro.internal.ir;

import dev.chiaro.internal.ir.Type.Scalar;
import java.util.List;
import java.util.Locale;

/**
 * A service that the host implements. Within a module one name has one signature.
 *
 * @param origin the {@code file:line} that a call came from, or empty. It serves messages alone,
 *     and is no part of the external's identity or text.
 */
public record Extern(
    String name, Effect effect, List<Scalar> parameters, List<Scalar> results, String origin) {
  public Extern(String name, Effect effect, List<Scalar> parameters, List<Scalar> results) {
    this(name, effect, parameters, results, "");
  }

  public Extern from(String place) {
    return new Extern(name, effect, parameters, results, place);
  }

  /**
   * Whether it is a kernel's vote on an int. The result is 1 if the argument is not zero in this
   * lane, and wide code also gives 1 if that holds in another, so that all lanes take one way.
   */
  public boolean isVote() {
    return name.equals("lanes.any");
  }

  /** Whether it is an access of a {@code BlockService}, which only kernels have. */
  public boolean accessesBlock() {
    return name.startsWith("block.");
  }

  /** What the optimiser may assume of a call, from most to least. */
  public enum Effect {
    /** The results depend on the arguments alone, so the compiler may make the call itself. */
    PURE,
    /** The same arguments give the same results throughout a batch. */
    STABLE,
    /** The same arguments give results as good for one point. An unused call may be dropped. */
    POINT,
    /** Every call is made, for each point, in program order. */
    WRITES;

    /** Whether one call serves all points that agree on the arguments. */
    public boolean isUniform() {
      return this == PURE || this == STABLE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The most parameters or results that any of them has. */
  public static int widest(List<Extern> externs) {
    int widest = 0;
    for (Extern extern : externs) {
      widest = Math.max(widest, Math.max(extern.parameters.size(), extern.results.size()));
    }
    return widest;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Extern that
        && name.equals(that.name)
        && effect == that.effect
        && parameters.equals(that.parameters)
        && results.equals(that.results);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
