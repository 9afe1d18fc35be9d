package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.Assembler;
import dev.chiaro.internal.x86.encode.Opcode;
import dev.chiaro.internal.x86.encode.Size;

/**
 * The instructions on bools and masks that are not in general registers. Sixteen lanes have a bit
 * each in a mask register. Fewer have a word of 0 or -1 each in a vector, and so do all in memory.
 */
record Bools(StepBuilder code) {
  static boolean areBits(Temp[] value) {
    return value[0].kind == Temp.Kind.MASK;
  }

  static boolean is(Temp[] value, int bits) {
    return value[0].isConstant && value[0].bits == bits;
  }

  Temp[] compare(Opcode opcode, int predicate, Temp[] a, Temp[] b) {
    Temp.Kind kind = a[0].kind;
    return code.each(opcode, kind.size, StepBuilder.boolOf(kind), predicate, a, b);
  }

  Temp[] and(Temp[] a, Temp[] b) {
    return code.each(areBits(a) ? Opcode.KANDW : Opcode.VPAND, a, b);
  }

  Temp[] or(Temp[] a, Temp[] b) {
    return code.each(areBits(a) ? Opcode.KORW : Opcode.VPOR, a, b);
  }

  /** The second, and not the first. */
  Temp[] andNot(Temp[] a, Temp[] b) {
    return code.each(areBits(a) ? Opcode.KANDNW : Opcode.VPANDN, a, b);
  }

  Temp[] not(Temp[] a) {
    return areBits(a) ? code.each(Opcode.KNOTW, 0, a) : code.each(Opcode.VPXOR, a, -1);
  }

  Temp[] blend(Temp[] mask, Temp[] yes, Temp[] no) {
    if (areBits(mask) && !areBits(yes)) {
      return is(no, 0)
          ? code.each(Opcode.VMOVUPS, Assembler.ZEROING, yes, mask)
          : code.each(Opcode.VBLENDMPS, 0, no, yes, mask);
    }
    if (is(no, 0)) {
      return is(yes, -1) ? mask : and(mask, yes);
    }
    if (is(yes, 0)) {
      return andNot(mask, no);
    }
    if (is(yes, -1)) {
      return or(mask, no);
    }
    return areBits(mask)
        ? or(and(mask, yes), andNot(mask, no))
        : code.each(Opcode.VBLENDVPS, 0, no, yes, mask);
  }

  /** The first value where a word is negative, and elsewhere the second. */
  Temp[] bySign(Temp[] words, Temp[] yes, Temp[] no) {
    return words[0].kind == Temp.Kind.ZMM
        ? blend(fromWords(words), yes, no)
        : code.each(Opcode.VBLENDVPS, 0, no, yes, words);
  }

  /** Any value as it lies in memory. */
  Temp[] toWords(Temp[] value) {
    if (!areBits(value)) {
      return value;
    }
    return value[0].isConstant
        ? code.wide(code.constant(Temp.Kind.ZMM, value[0].bits))
        : code.each(Opcode.VPMOVM2D, Size.ZMM, Temp.Kind.ZMM, 0, value);
  }

  Temp[] fromWords(Temp[] words) {
    return words[0].kind == Temp.Kind.ZMM
        ? code.each(Opcode.VPMOVD2M, Size.ZMM, Temp.Kind.MASK, 0, words)
        : words;
  }

  /** Sets the flags to equal if no lane holds. */
  void test(Temp[] mask) {
    boolean takesTwo = areBits(mask) && mask.length > 1;
    Temp[] some = {mask[0]};
    for (int part = takesTwo ? 2 : 1; part < mask.length; part++) {
      some = or(some, new Temp[] {mask[part]});
    }
    code.compare(
        areBits(mask) ? Opcode.KORTESTW : Opcode.VTESTPS, 0, some[0], takesTwo ? mask[1] : some[0]);
  }

  /** A general register with a bit for each lane. */
  Temp lanes(Temp[] mask) {
    Opcode opcode = areBits(mask) ? Opcode.KMOVW_TO_GENERAL : Opcode.VMOVMSKPS;
    Temp[] parts = code.each(opcode, mask[0].kind.size, Temp.Kind.GENERAL, 0, mask);
    Temp all = parts[0];
    for (int part = 1; part < parts.length; part++) {
      Temp raised = code.general(Opcode.SHL_BY, part * code.lanesAVector, parts[part]);
      all = code.general(Opcode.OR, 0, all, raised);
    }
    return all;
  }
}
