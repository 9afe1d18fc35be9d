package dev.chiaro.internal.batched.vector;

import dev.chiaro.internal.batched.vector.Operation.Form;

/**
 * An operation on vectors of one type.
 *
 * @param byScalar whether a shift has one count for all lanes
 */
public record TypedOperation(Operation operation, Lanes lanes, boolean byScalar) {
  public TypedOperation(Operation operation, Lanes lanes) {
    this(operation, lanes, false);
  }

  public Lanes result() {
    if (operation.form != Form.CONVERT) {
      return operation.form == Form.COMPARE ? lanes.mask() : lanes;
    }
    Lanes other = lanes.isOfFloats() ? Lanes.INTS : Lanes.FLOATS;
    return lanes.isMask() ? other.mask() : other;
  }

  Form form() {
    return byScalar ? Form.SHIFT_ALL : operation.form;
  }
}
