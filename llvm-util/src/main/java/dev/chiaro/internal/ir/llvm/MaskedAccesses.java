package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Type;
import java.util.List;

/** Prints the accesses that touch only the lanes of a mask. */
record MaskedAccesses(LlvmText code) {
  void store(Type wide, LlvmPointer pointer, LlvmOperand value, LlvmOperand mask) {
    LlvmOperand stored = code.toStored(wide, value);
    String address = code.unit.mangledPointer(LlvmTypes.mangled(wide), pointer.space());
    code.external(
        "void",
        "llvm.masked.store." + LlvmTypes.mangled(wide) + "." + address,
        stored,
        code.view(pointer, stored.type()),
        LlvmOperand.of(LlvmTypes.alignment(wide)),
        mask);
  }

  /** A masked store that also rewrites the other lanes, so that LLVM can promote the memory. */
  void blend(Type wide, LlvmPointer pointer, LlvmOperand value, LlvmOperand mask) {
    code.store(wide, pointer, code.select(mask, value, code.load(wide, pointer)));
  }

  LlvmOperand gather(
      Type wide, Type element, LlvmPointer array, LlvmOperand index, LlvmOperand mask) {
    LlvmOperand stored =
        code.external(
            LlvmTypes.stored(wide),
            intrinsic("gather", wide, array),
            addresses(wide, element, array, index),
            LlvmOperand.of(LlvmTypes.alignment(wide)),
            mask,
            LlvmOperand.zero(LlvmTypes.stored(wide)));
    return code.fromStored(wide, stored);
  }

  void scatter(
      Type wide, LlvmPointer array, LlvmOperand index, LlvmOperand value, LlvmOperand mask) {
    code.external(
        "void",
        intrinsic("scatter", wide, array),
        code.toStored(wide, value),
        addresses(wide, wide, array, index),
        LlvmOperand.of(LlvmTypes.alignment(wide)),
        mask);
  }

  private String intrinsic(String name, Type wide, LlvmPointer array) {
    String pointer =
        code.unit.mangledPointer(LlvmTypes.mangled(Type.scalarOf(wide)), array.space());
    return "llvm.masked."
        + name
        + "."
        + LlvmTypes.mangled(wide)
        + ".v"
        + LlvmTypes.lanes(wide)
        + pointer;
  }

  private LlvmOperand addresses(Type wide, Type element, LlvmPointer array, LlvmOperand index) {
    String pointer = code.unit.pointerTo(LlvmTypes.memory(Type.scalarOf(wide)), array.space());
    return code.address(
        LlvmTypes.like(wide, pointer),
        array,
        element instanceof Type.Wide
            ? List.of(LlvmOperand.of(0), index, LlvmText.laneNumbers(wide))
            : List.of(LlvmOperand.of(0), index));
  }
}
