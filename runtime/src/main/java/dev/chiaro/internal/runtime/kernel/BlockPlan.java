package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.DataType;
import dev.chiaro.Global;
import java.util.Map;

/**
 * Where the groups that a {@link DeviceKernel} calls find things in a thread's own block. All
 * numbers are indices of words, and the components of a value follow each other.
 *
 * <p>A <em>closure's arguments</em> are its floats, ints and closures in order, and then a word
 * that says whether its first string is {@code flagged}.
 *
 * @param globals those that are not zero
 * @param userData floats, which are also attributes of the shaded object, where the renderer has no
 *     answer
 * @param nodes the words for a closure that is a tree. The first gets the index after the last
 *     node, which is past {@code nodesEnd} if they did not fit, and the second gets {@code Ci}. A
 *     closure is the index of its node, or 0. A node is {@link #SUM} and two closures, {@link
 *     #PRODUCT} with a closure and a colour, or a closure type's id, the number of its arguments'
 *     words, and those
 */
public record BlockPlan(
    Map<Global, Words> globals,
    int rayTypes,
    Map<String, Words> userData,
    Trace trace,
    String flagged,
    int nodes,
    int nodesEnd) {
  public static final int SUM = -1;
  public static final int PRODUCT = -2;

  /** A value and its derivatives, which are -1 if it has none. */
  public record Words(int value, int dx, int dy) {
    public Words(int value) {
      this(value, -1, -1);
    }

    public Words plus(int offset) {
      return dx < 0
          ? new Words(value + offset)
          : new Words(value + offset, dx + offset, dy + offset);
    }
  }

  /** What {@code getmessage} reads of a ray that has hit. */
  public record Message(DataType type, int word) {}

  /**
   * How a shader's own ray is cast.
   *
   * @param kernel the text of a kernel without parameters that casts it
   * @param ray takes the origin, the direction, and the least and the greatest distance
   * @param found is negative unless the ray has hit
   * @param messages those beside {@code hit}
   */
  public record Trace(String kernel, int ray, int found, Map<String, Message> messages) {}
}
