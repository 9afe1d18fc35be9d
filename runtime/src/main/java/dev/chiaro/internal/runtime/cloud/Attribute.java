package dev.chiaro.internal.runtime.cloud;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One named value of every point of a cloud. Its cells hold raw bits, or for a string an index into
 * {@link #strings}. A cell that was never set is zero.
 */
public final class Attribute {
  static final ByteString POSITION = ByteString.of("position");

  private final OslType type;
  private final int width;
  private final List<ByteString> strings = new ArrayList<>();
  private int[] cells = {};

  /** The type is a triple, or an int, float or string or an array of those. */
  Attribute(OslType type) {
    this.type = type;
    width = type.componentCount();
  }

  public OslType type() {
    return type;
  }

  /** The cells of one point. */
  public int width() {
    return width;
  }

  /** Whether a shader may read it into such elements. Numbers fill an array of them end to end. */
  public boolean fits(OslType element) {
    BaseType wanted = element.base();
    return wanted == type.base()
        || (wanted.isFloatBased()
            && type.base().isFloatBased()
            && (wanted == BaseType.FLOAT || wanted.components() == width));
  }

  public int bits(int point, int component) {
    int cell = point * width + component;
    return cell < cells.length ? cells[cell] : 0;
  }

  float number(int point, int component) {
    return Float.intBitsToFloat(bits(point, component));
  }

  /** A point's string. An index that the table lacks stands for the empty one. */
  public ByteString string(int point, int component) {
    int index = bits(point, component);
    return index >= 0 && index < strings.size() ? strings.get(index) : ByteString.EMPTY;
  }

  List<ByteString> strings() {
    return strings;
  }

  void set(int point, int component, int bits) {
    int cell = point * width + component;
    if (cell >= cells.length) {
      cells = Arrays.copyOf(cells, Math.max(cell + 1, 2 * cells.length));
    }
    cells[cell] = bits;
  }
}
