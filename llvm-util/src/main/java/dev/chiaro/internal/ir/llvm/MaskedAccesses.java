package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Type;
import java.util.List;

/** Prints the accesses that touch only the lanes of a mask. */
record MaskedAccesses(Code code) {
  void store(Type wide, Pointer pointer, Operand value, Operand mask) {
    Operand stored = code.toStored(wide, value);
    String address = code.unit.mangledPointer(Types.mangled(wide), pointer.space());
    code.external(
        "void",
        "llvm.masked.store." + Types.mangled(wide) + "." + address,
        stored,
        code.view(pointer, stored.type()),
        Operand.of(Types.alignment(wide)),
        mask);
  }

  /** A masked store that also rewrites the other lanes, so that LLVM can promote the memory. */
  void blend(Type wide, Pointer pointer, Operand value, Operand mask) {
    code.store(wide, pointer, code.select(mask, value, code.load(wide, pointer)));
  }

  Operand gather(Type wide, Type element, Pointer array, Operand index, Operand mask) {
    Operand stored =
        code.external(
            Types.stored(wide),
            intrinsic("gather", wide, array),
            addresses(wide, element, array, index),
            Operand.of(Types.alignment(wide)),
            mask,
            Operand.zero(Types.stored(wide)));
    return code.fromStored(wide, stored);
  }

  void scatter(Type wide, Pointer array, Operand index, Operand value, Operand mask) {
    code.external(
        "void",
        intrinsic("scatter", wide, array),
        code.toStored(wide, value),
        addresses(wide, wide, array, index),
        Operand.of(Types.alignment(wide)),
        mask);
  }

  private String intrinsic(String name, Type wide, Pointer array) {
    String pointer = code.unit.mangledPointer(Types.mangled(Type.scalarOf(wide)), array.space());
    return "llvm.masked." + name + "." + Types.mangled(wide) + ".v" + Types.lanes(wide) + pointer;
  }

  private Operand addresses(Type wide, Type element, Pointer array, Operand index) {
    String pointer = code.unit.pointerTo(Types.memory(Type.scalarOf(wide)), array.space());
    return code.address(
        Types.like(wide, pointer),
        array,
        element instanceof Type.Wide
            ? List.of(Operand.of(0), index, Code.laneNumbers(wide))
            : List.of(Operand.of(0), index));
  }
}
