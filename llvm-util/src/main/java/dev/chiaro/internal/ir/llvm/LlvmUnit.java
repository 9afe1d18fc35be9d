package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the functions of one LLVM module share: its settings, symbols, constants and externals. */
final class LlvmUnit {
  /** A function that has been printed. {@code resultPointer} is the index of its sret, or -1. */
  record Definition(
      Function function, String symbol, Set<HiddenParameter> hidden, int resultPointer) {}

  final Target target;
  final Linkage linkage;
  final Placement placement;
  final Map<String, Definition> definitions = new HashMap<>();
  final StringBuilder globals = new StringBuilder();
  final Set<String> declarations = new LinkedHashSet<>();
  final Set<ByteString> strings = new LinkedHashSet<>();

  private final boolean typed;
  private final Map<Root, LlvmPointer> tables = new HashMap<>();
  private final Map<String, LlvmPointer> texts = new HashMap<>();
  private int symbols;

  LlvmUnit(IrModule module, Target target, Linkage linkage) {
    this.typed = module.pointers() == PointerMode.TYPED;
    this.target = target;
    this.linkage = linkage;
    this.placement = new Placement(module, linkage);
  }

  String pointerTo(String pointee, int space) {
    return typed ? pointee + inSpace(space) + "*" : "ptr" + inSpace(space);
  }

  static String inSpace(int space) {
    return space == 0 ? "" : " addrspace(" + space + ")";
  }

  /** How a pointer's type is spelt in the name of an intrinsic. */
  String mangledPointer(String mangledPointee, int space) {
    return "p" + space + (typed ? mangledPointee : "");
  }

  LlvmOperand operand(LlvmPointer pointer) {
    return new LlvmOperand(pointerTo(pointer.pointee(), pointer.space()), pointer.name());
  }

  LlvmPointer pointer(HiddenParameter hidden) {
    return new LlvmPointer(hidden.register(), hidden.pointee(), target.global);
  }

  LlvmOperand operand(HiddenParameter hidden) {
    return hidden == HiddenParameter.POINT
        ? new LlvmOperand("i32", hidden.register())
        : operand(pointer(hidden));
  }

  /** A new private symbol. It is valid in PTX too, and no C function has its name. */
  String symbol(String name) {
    return "@" + Linkage.identifier(name) + "$" + symbols++;
  }

  LlvmOperand constant(Constant constant) {
    String text =
        switch (constant.type()) {
          case BOOL -> Boolean.toString(constant.bits() != 0);
          case INT -> Integer.toString(constant.bits());
          case FLOAT ->
              // LLVM reads a double, which must hold the float exactly.
              Float.isFinite(constant.asFloat())
                  ? Double.toString(constant.asFloat())
                  : "bitcast (i32 " + constant.bits() + " to float)";
          case STRING -> {
            strings.add(constant.asString());
            yield Long.toString(linkage.hash().applyAsLong(constant.asString()));
          }
        };
    return new LlvmOperand(LlvmTypes.value(constant.type()), text);
  }

  /** The constant in each lane of {@code shape}. */
  LlvmOperand constant(Type shape, Constant constant) {
    LlvmOperand one = constant(constant);
    return shape instanceof Scalar ? one : vector(Collections.nCopies(LlvmTypes.lanes(shape), one));
  }

  static LlvmOperand vector(List<LlvmOperand> constants) {
    return new LlvmOperand(
        "<" + constants.size() + " x " + constants.getFirst().type() + ">",
        "<" + LlvmOperand.list(constants) + ">");
  }

  LlvmPointer table(Root root) {
    return tables.computeIfAbsent(
        root, _ -> global(root.name(), initializer(root.layout(), root.contents())));
  }

  /** A C string of ASCII letters and signs that need no escape. */
  LlvmPointer text(String text) {
    LlvmOperand bytes =
        new LlvmOperand("[" + (text.length() + 1) + " x i8]", "c\"" + text + "\\00\"");
    return texts.computeIfAbsent(text, _ -> global("text", bytes));
  }

  private LlvmPointer global(String name, LlvmOperand contents) {
    String symbol = symbol(name);
    globals.append(
        symbol + " = internal" + inSpace(target.tables) + " constant " + contents + "\n");
    return new LlvmPointer(symbol, contents.type(), target.tables);
  }

  private LlvmOperand initializer(Type layout, List<Constant> cells) {
    if (!(layout instanceof Type.Aggregate aggregate)) {
      Constant cell = cells.getFirst();
      return cell.type() == Scalar.BOOL ? LlvmOperand.of(cell.bits()) : constant(cell);
    }
    List<LlvmOperand> members = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < aggregate.length(); i++) {
      int end = start + aggregate.member(i).cells();
      members.add(initializer(aggregate.member(i), cells.subList(start, end)));
      start = end;
    }
    String list = LlvmOperand.list(members);
    return new LlvmOperand(
        LlvmTypes.memory(layout),
        layout instanceof Type.Array ? "[" + list + "]" : "{ " + list + " }");
  }
}
