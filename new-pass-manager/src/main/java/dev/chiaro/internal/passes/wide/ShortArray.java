package dev.chiaro.internal.passes.wide;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;

/**
 * A short array under an index that varies. Visiting all its elements in vectors is quicker than a
 * gather or a scatter, which go lane by lane.
 */
record ShortArray(LlvmUtil out, Type.Array array, IrValue base, IrValue index) {
  /** Up to here that was measured to hold, with vectors of 8 lanes. */
  static final int LONGEST = 8;

  IrValue read() {
    IrValue[] bits = new IrValue[Integer.SIZE - Integer.numberOfLeadingZeros(array.length() - 1)];
    for (int bit = 0; bit < bits.length; bit++) {
      IrValue asSign =
          out.op(Primitive.SHL, index, everywhere(Constant.of(Integer.SIZE - 1 - bit)));
      bits[bit] = out.op(Primitive.LT, asSign, everywhere(Constant.of(0)));
    }
    return choose(0, bits.length, bits);
  }

  void write(IrValue value, IrValue mask) {
    for (int i = 0; i < array.length(); i++) {
      IrValue isHere = out.op(Primitive.EQ, index, everywhere(Constant.of(i)));
      IrValue lanes = out.opToMask(out.op(Primitive.BAND, out.opFromMask(mask), isHere));
      out.opStore(array.element(), out.gep(array, base, Constant.of(i)), value, lanes);
    }
  }

  /** Among the elements from {@code first} on, the one that the index's low bits name. */
  private IrValue choose(int first, int bitCount, IrValue[] bits) {
    if (bitCount == 0) {
      IrValue element = out.opLoad(array.element(), out.gep(array, base, Constant.of(first)));
      return element.type() instanceof Type.Wide ? element : everywhere(element);
    }
    int upper = first + (1 << (bitCount - 1));
    IrValue lower = choose(first, bitCount - 1, bits);
    return upper < array.length()
        ? out.op(Primitive.SELECT, bits[bitCount - 1], choose(upper, bitCount - 1, bits), lower)
        : lower;
  }

  private IrValue everywhere(IrValue scalar) {
    return out.opSplat(scalar, ((Type.Wide) index.type()).lanes());
  }
}
