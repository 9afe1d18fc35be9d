package dev.chiaro.internal.ir.text;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Terminator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints IR as ASCII text. Registers and labels are numbered in order, so the text is canonical.
 */
public final class IrPrinter {
  static final int FORMAT_VERSION = 1;

  /** Deeper regions are not indented further, which keeps the text linear in the code's size. */
  private static final int DEEPEST_INDENT = 40;

  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, Integer> registers = new HashMap<>();
  private final Map<Integer, Integer> labels = new HashMap<>();
  private int functionLabel;
  private int depth;

  /** The instruction or terminator to find, and then where its line starts. */
  private @Nullable Object sought;

  private int soughtAt;

  private IrPrinter() {}

  public static String print(IrModule module) {
    IrPrinter printer = new IrPrinter();
    printer.module(module);
    return printer.text.toString();
  }

  public static String print(Function function) {
    IrPrinter printer = new IrPrinter();
    printer.function(function);
    return printer.text.toString();
  }

  /** A string in quotes, as printable ASCII on one line. */
  public static String quote(ByteString string) {
    IrPrinter printer = new IrPrinter();
    printer.quoted(string);
    return printer.text.toString();
  }

  /** The line, with its number in the printed function, of an instruction or terminator. */
  public static String describe(Function function, Object part) {
    IrPrinter printer = new IrPrinter();
    printer.sought = part;
    printer.function(function);
    String text = printer.text.toString();
    long line = text.substring(0, printer.soughtAt).lines().count() + 1;
    return "line %d of @%s: %s"
        .formatted(
            line,
            function.name(),
            text.substring(printer.soughtAt, text.indexOf('\n', printer.soughtAt)).strip());
  }

  private void module(IrModule module) {
    text.append("chiaro-ir ").append(FORMAT_VERSION).append(" pointers ");
    text.append(module.pointers()).append('\n');
    List<Root> roots = module.roots();
    List<Extern> externs = module.externs();
    if (!roots.isEmpty() || !externs.isEmpty()) {
      text.append('\n');
    }
    for (Root root : roots) {
      name(root.name());
      text.append(" = ").append(root.space()).append(' ').append(root.layout());
      if (!root.contents().isEmpty()) {
        text.append(' ');
        values(root.contents());
      }
      text.append('\n');
    }
    for (Extern extern : externs) {
      text.append("declare ").append(extern.effect()).append(' ');
      name(extern.name());
      list(extern.parameters(), text::append);
      returns(extern.results());
      text.append('\n');
    }
    for (Function function : module.functions()) {
      text.append('\n');
      function(function);
    }
  }

  private void function(Function function) {
    registers.clear();
    labels.clear();
    functionLabel = function.label().id();
    text.append("define ");
    if (function.kind() != Function.Kind.PLAIN) {
      text.append(function.kind()).append(' ');
    }
    name(function.name());
    list(
        function.parameters(),
        parameter -> {
          definition(parameter.register());
          Function.Attribute attribute = parameter.attribute();
          if (attribute != null) {
            text.append(' ').append(attribute.passing());
            text.append('(').append(attribute.layout()).append(')');
          }
        });
    returns(function.results());
    region(function.body());
    text.append('\n');
  }

  private void returns(List<?> types) {
    if (!types.isEmpty()) {
      text.append(" -> ");
      list(types, text::append);
    }
  }

  private void region(Region region) {
    text.append(" {\n");
    depth++;
    for (Instruction instruction : region.instructions()) {
      startLine(instruction);
      if (!instruction.results().isEmpty()) {
        separated(instruction.results(), this::definition);
        text.append(" = ");
      }
      instruction(instruction);
      text.append('\n');
    }
    startLine(region.end());
    terminator(region.end());
    text.append('\n');
    depth--;
    startLine(region);
    text.append('}');
  }

  @SuppressWarnings("ReferenceEquality") // Equal instructions may stand in several places.
  private void startLine(Object part) {
    if (part == sought) {
      soughtAt = text.length();
    }
    text.repeat("  ", Math.min(depth, DEEPEST_INDENT));
  }

  private void instruction(Instruction instruction) {
    switch (instruction) {
      case Instruction.Compute compute -> {
        text.append(compute.primitive()).append(' ');
        separated(compute.operands(), this::value);
      }
      case Instruction.Gep gep -> typed("gep", gep.aggregate(), gep);
      case Instruction.Load load -> typed("load", load.element(), load);
      case Instruction.Store store -> typed("store", store.element(), store);
      case Instruction.Gather gather -> typed("gather", gather.element(), gather);
      case Instruction.Scatter scatter -> typed("scatter", scatter.element(), scatter);
      case Instruction.Call call -> {
        text.append("call ");
        name(call.callee());
        values(call.operands());
      }
      case Instruction.Invoke invoke -> {
        text.append("invoke ");
        name(invoke.extern().name());
        values(invoke.arguments());
        if (invoke.mask() != null) {
          text.append(", ");
          value(invoke.mask());
        }
      }
      case Instruction.If branch -> {
        guarded("if ", branch.label(), branch.condition(), branch.then());
        text.append(" else");
        region(branch.otherwise());
      }
      case Instruction.Where where -> guarded("where ", where.label(), where.mask(), where.body());
      case Instruction.Block block -> {
        label("block ", block.label());
        region(block.body());
      }
      case Instruction.Loop loop -> {
        label("loop ", loop.label());
        text.append(" (");
        for (int i = 0; i < loop.parameters().size(); i++) {
          text.append(i == 0 ? "" : ", ");
          definition(loop.parameters().get(i));
          text.append(" = ");
          value(loop.operands().get(i));
        }
        text.append(')');
        region(loop.body());
      }
    }
  }

  private void typed(String word, Object type, Instruction instruction) {
    text.append(word).append(' ').append(type).append(", ");
    separated(instruction.operands(), this::value);
  }

  private void guarded(String word, Label label, IrValue guard, Region region) {
    label(word, label);
    text.append(' ');
    value(guard);
    region(region);
  }

  private void terminator(Terminator terminator) {
    switch (terminator) {
      case Terminator.Exit exit when exit.target().id() == functionLabel -> text.append("return");
      case Terminator.Exit exit -> label("exit ", exit.target());
      case Terminator.Repeat repeat -> label("repeat ", repeat.target());
      case Terminator.Unreachable _ -> text.append("unreachable");
    }
    if (!terminator.values().isEmpty()) {
      text.append(' ');
      values(terminator.values());
    }
  }

  private void label(String word, Label label) {
    text.append(word).append('^').append(number(labels, label.id()));
  }

  private void definition(Register register) {
    value(register);
    text.append(": ").append(register.type());
  }

  private void values(List<? extends IrValue> values) {
    list(values, this::value);
  }

  private void value(IrValue value) {
    switch (value) {
      case Register register -> text.append('%').append(number(registers, register.id()));
      case Root root -> name(root.name());
      case Constant constant -> {
        switch (constant.type()) {
          case BOOL -> text.append(constant.bits() != 0);
          case INT -> text.append(constant.bits());
          case STRING -> quoted(constant.asString());
          case FLOAT ->
              text.append(
                  Float.isFinite(constant.asFloat())
                      ? Float.toString(constant.asFloat())
                      : "0x" + Integer.toHexString(constant.bits()));
        }
      }
    }
  }

  private void name(String name) {
    text.append('@');
    if (!name.isEmpty() && name.chars().allMatch(IrLexer::isWordPart)) {
      text.append(name);
    } else {
      quoted(ByteString.of(name));
    }
  }

  private void quoted(ByteString string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = (char) string.at(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        text.append("\\%02x".formatted((int) c));
      } else {
        text.append(c);
      }
    }
    text.append('"');
  }

  private <T> void list(List<T> items, Consumer<T> print) {
    text.append('(');
    separated(items, print);
    text.append(')');
  }

  private <T> void separated(List<T> items, Consumer<T> print) {
    for (int i = 0; i < items.size(); i++) {
      text.append(i == 0 ? "" : ", ");
      print.accept(items.get(i));
    }
  }

  private static int number(Map<Integer, Integer> numbers, int id) {
    Integer known = numbers.putIfAbsent(id, numbers.size());
    return known != null ? known : numbers.size() - 1;
  }
}
