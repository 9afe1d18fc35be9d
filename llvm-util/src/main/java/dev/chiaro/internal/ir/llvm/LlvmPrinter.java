package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.text.IrPrinter;
import java.util.List;

/** Prints a module as LLVM text, in the module's pointer mode. */
public final class LlvmPrinter {
  /** The host names the lanes of a batch in 64 bits. */
  public static final int MOST_LANES = Long.SIZE;

  /**
   * A printed module.
   *
   * @param text ASCII
   * @param scratchBytes the size of the scratch struct, a multiple of its alignment of 8
   * @param strings the texts of the hashes in the code
   */
  public record Printed(String text, long scratchBytes, List<ByteString> strings) {}

  private LlvmPrinter() {}

  /**
   * Prints a verified module, scalar or wide, that has an entry function.
   *
   * @throws IrException if it still needs {@code lower-once} or {@code differentiate}
   */
  public static Printed print(IrModule module, Target target, Linkage linkage) {
    LlvmUnit unit = new LlvmUnit(module, target, linkage);
    StringBuilder functions = new StringBuilder();
    for (Function function : module.calleesFirst()) {
      new FunctionPrinter(unit, function).print(functions);
    }
    new EntryPoint(unit, module.entry()).print(functions);

    StringBuilder text =
        new StringBuilder("; Made by Chiaro, with " + module.pointers() + " pointers.\n");
    for (ByteString string : unit.strings) {
      text.append(
          "; i64 " + linkage.hash().applyAsLong(string) + " is " + IrPrinter.quote(string) + "\n");
    }
    text.append(target.heading()).append('\n');
    for (HiddenParameter struct : HiddenParameter.STRUCTS) {
      text.append(
          struct.pointee() + " = type " + LlvmTypes.memory(unit.placement.layout(struct)) + "\n");
    }
    text.append(unit.globals);
    unit.declarations.forEach(text::append);
    return new Printed(
        text.append(functions).toString(),
        LlvmTypes.bytes(unit.placement.layout(HiddenParameter.SCRATCH)),
        List.copyOf(unit.strings));
  }
}
