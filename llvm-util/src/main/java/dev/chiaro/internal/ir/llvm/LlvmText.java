package dev.chiaro.internal.ir.llvm;

import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of one function's body, and the instructions that all parts of the printer write. */
final class LlvmText {
  final LlvmUnit unit;

  /** The hidden parameters that the body uses. */
  final Set<HiddenParameter> hidden = EnumSet.noneOf(HiddenParameter.class);

  private final StringBuilder prologue = new StringBuilder("entry:\n");
  private final List<StringBuilder> parts = new ArrayList<>(List.of(prologue));
  private StringBuilder text = newPart();
  private String block = "entry";
  private int names;

  /** A value that arrives from a block. */
  record Edge(String block, LlvmOperand value) {}

  LlvmText(LlvmUnit unit) {
    this.unit = unit;
  }

  private StringBuilder newPart() {
    parts.add(new StringBuilder());
    return parts.getLast();
  }

  /** Leaves room here for lines that are known only later, such as a loop's phis. */
  StringBuilder gap() {
    StringBuilder gap = newPart();
    text = newPart();
    return gap;
  }

  /** Writes at the start of the function, so that the result is visible everywhere. */
  <T> T inPrologue(Supplier<T> writer) {
    StringBuilder outer = text;
    text = prologue;
    T result = writer.get();
    text = outer;
    return result;
  }

  LlvmOperand register(String type) {
    return new LlvmOperand(type, "%v" + names++);
  }

  String label(String role) {
    return role + names++;
  }

  String block() {
    return block;
  }

  void begin(String label) {
    block = label;
    text.append(label).append(":\n");
  }

  void line(String instruction) {
    text.append("  ").append(instruction).append('\n');
  }

  LlvmOperand value(String type, String instruction) {
    LlvmOperand result = register(type);
    line(result.name() + " = " + instruction);
    return result;
  }

  void jump(String label) {
    line("br label %" + label);
  }

  /** Branches, and begins the block that a true condition leads to. */
  void branch(LlvmOperand condition, String taken, String otherwise) {
    line("br " + condition + ", label %" + taken + ", label %" + otherwise);
    begin(taken);
  }

  static void phi(StringBuilder gap, LlvmOperand result, List<Edge> edges) {
    StringJoiner line =
        new StringJoiner(", ", "  " + result.name() + " = phi " + result.type() + " ", "\n");
    edges.forEach(edge -> line.add("[ " + edge.value().name() + ", %" + edge.block() + " ]"));
    gap.append(line);
  }

  LlvmOperand binary(String operation, LlvmOperand a, LlvmOperand b) {
    return value(a.type(), operation + " " + a + ", " + b.name());
  }

  LlvmOperand compare(Type shape, String predicate, LlvmOperand a, LlvmOperand b) {
    return value(LlvmTypes.like(shape, "i1"), predicate + " " + a + ", " + b.name());
  }

  LlvmOperand isNotZero(Type shape, LlvmOperand value) {
    return compare(shape, "icmp ne", value, LlvmOperand.zero(value.type()));
  }

  LlvmOperand select(LlvmOperand condition, LlvmOperand a, LlvmOperand b) {
    return value(a.type(), "select " + condition + ", " + a + ", " + b);
  }

  LlvmOperand cast(String operation, LlvmOperand value, String type) {
    return type.equals(value.type()) ? value : value(type, operation + " " + value + " to " + type);
  }

  LlvmOperand splat(Type wide, LlvmOperand scalar) {
    String type = LlvmTypes.like(wide, scalar.type());
    LlvmOperand first =
        value(type, "insertelement " + LlvmOperand.zero(type) + ", " + scalar + ", i32 0");
    LlvmOperand lanes = LlvmOperand.zero(LlvmTypes.like(wide, "i32"));
    return value(type, "shufflevector " + first + ", " + LlvmOperand.zero(type) + ", " + lanes);
  }

  LlvmOperand any(Type mask, LlvmOperand lanes) {
    return isNotZero(Scalar.INT, cast("bitcast", lanes, "i" + LlvmTypes.lanes(mask)));
  }

  static LlvmOperand laneNumbers(Type wide) {
    return LlvmUnit.vector(
        IntStream.range(0, LlvmTypes.lanes(wide)).mapToObj(LlvmOperand::of).toList());
  }

  /** Calls a function of another module, and declares it. A void call's result has no name. */
  LlvmOperand external(String result, String name, LlvmOperand... arguments) {
    String types = Stream.of(arguments).map(LlvmOperand::type).collect(Collectors.joining(", "));
    unit.declarations.add("declare " + result + " @" + name + "(" + types + ")\n");
    return call(result, "@" + name, LlvmOperand.list(List.of(arguments)));
  }

  LlvmOperand call(String result, String symbol, String arguments) {
    String call = "call " + result + " " + symbol + "(" + arguments + ")";
    if (!result.equals("void")) {
      return value(result, call);
    }
    line(call);
    return new LlvmOperand(result, "");
  }

  LlvmPointer use(HiddenParameter parameter) {
    hidden.add(parameter);
    return unit.pointer(parameter);
  }

  LlvmPointer member(Placement.Member member) {
    String type = LlvmTypes.memory(unit.placement.layout(member));
    return gep(use(member.struct()), type, LlvmOperand.of(0), LlvmOperand.of(member.index()));
  }

  LlvmPointer gep(LlvmPointer base, String member, LlvmOperand... indices) {
    String type = unit.pointerTo(member, base.space());
    return new LlvmPointer(address(type, base, List.of(indices)).name(), member, base.space());
  }

  /** A GEP with any result type, so also a vector of pointers. */
  LlvmOperand address(String type, LlvmPointer base, List<LlvmOperand> indices) {
    String operands = unit.operand(base) + ", " + LlvmOperand.list(indices);
    return value(type, "getelementptr " + base.pointee() + ", " + operands);
  }

  /** The pointer as one to another type, which takes a cast in typed mode only. */
  LlvmOperand view(LlvmPointer pointer, String pointee) {
    return cast("bitcast", unit.operand(pointer), unit.pointerTo(pointee, pointer.space()));
  }

  LlvmOperand generic(LlvmPointer pointer) {
    return cast("addrspacecast", unit.operand(pointer), unit.pointerTo(pointer.pointee(), 0));
  }

  LlvmOperand load(Type type, LlvmPointer pointer) {
    String stored = LlvmTypes.stored(type);
    String from = view(pointer, stored) + ", align " + LlvmTypes.alignment(type);
    return fromStored(type, value(stored, "load " + stored + ", " + from));
  }

  void store(Type type, LlvmPointer pointer, LlvmOperand value) {
    LlvmOperand stored = toStored(type, value);
    line(
        "store "
            + stored
            + ", "
            + view(pointer, stored.type())
            + ", align "
            + LlvmTypes.alignment(type));
  }

  LlvmOperand toStored(Type type, LlvmOperand value) {
    return cast("zext", value, LlvmTypes.stored(type));
  }

  LlvmOperand fromStored(Type type, LlvmOperand stored) {
    return Type.scalarOf(type) == Scalar.BOOL ? isNotZero(type, stored) : stored;
  }

  void clear(LlvmPointer pointer, long bytes) {
    external(
        "void",
        "llvm.memset." + unit.mangledPointer("i8", pointer.space()) + ".i64",
        view(pointer, "i8"),
        new LlvmOperand("i8", "0"),
        new LlvmOperand("i64", Long.toString(bytes)),
        new LlvmOperand("i1", "false"));
  }

  /**
   * New stack memory. It is cleared because idle lanes read what was never written, and LLVM may
   * give such a value different bits at each use, which would defeat the guard of a division.
   */
  LlvmPointer allocate(Type layout) {
    return inPrologue(
        () -> {
          String type = LlvmTypes.memory(layout);
          int space = unit.target.stack;
          String where = space == 0 ? "" : "," + LlvmUnit.inSpace(space);
          String alloca = "alloca " + type + ", align " + LlvmTypes.alignment(layout) + where;
          LlvmPointer pointer = new LlvmPointer(value(type, alloca).name(), type, space);
          clear(pointer, LlvmTypes.bytes(layout));
          return pointer;
        });
  }

  /** Appends the function: its heading, up to the closing parenthesis, and then the body. */
  void define(StringBuilder out, String heading) {
    out.append("\ndefine ")
        .append(heading)
        .append(' ')
        .append(unit.target.attributes())
        .append(" {\n");
    parts.forEach(out::append);
    out.append("}\n");
  }
}
