package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.strings.FarmHash;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/** The names and literals that the functions of one program share. None holds a user's text. */
final class Symbols {
  /**
   * A function that has been written.
   *
   * @param areas the pointers that it takes, before the point's index if it takes that
   * @param loops whether it, or anything that it calls, has a loop
   */
  record Callee(String name, Set<MemoryArea> areas, boolean loops) {
    boolean takesIndex() {
      return areas.contains(MemoryArea.CONTEXT) || areas.contains(MemoryArea.LAUNCH);
    }

    /** Calls it, if it is an entry, with the pointers that it takes. */
    void call(
        PtxText code,
        java.util.function.Function<MemoryArea, PtxText.Operand> pointers,
        PtxText.Operand index) {
      List<PtxText.Operand> arguments = new ArrayList<>(areas.stream().map(pointers).toList());
      if (takesIndex()) {
        arguments.add(index);
      }
      code.call(name, false, arguments, List.of());
    }

    List<PtxText.Operand> implicitArguments() {
      List<PtxText.Operand> arguments = new ArrayList<>();
      areas.forEach(area -> arguments.add(PtxText.Operand.of(area)));
      if (takesIndex()) {
        arguments.add(IntrinsicCode.INDEX);
      }
      return arguments;
    }
  }

  private final Map<String, Callee> callees = new HashMap<>();
  private int functions;

  /** By their contents, so that the groups of a rendering share them. */
  private final Map<List<Constant>, String> tables = new HashMap<>();

  private final Set<ByteString> strings = new LinkedHashSet<>();

  Callee declare(Function function, Set<MemoryArea> areas, boolean loops) {
    Callee callee = new Callee("function" + functions++, areas, loops);
    callees.put(function.name(), callee);
    return callee;
  }

  /** The last that was declared of that name. */
  Callee callee(String name) {
    return Objects.requireNonNull(callees.get(name));
  }

  String table(Root root) {
    return Objects.requireNonNull(tables.get(root.contents()));
  }

  /**
   * The definition of a constant table, or nothing if it has one. It is global, as threads read it
   * at different places.
   */
  String define(Root table) {
    if (tables.putIfAbsent(table.contents(), "table" + tables.size()) != null) {
      return "";
    }
    StringJoiner words = new StringJoiner(", ", "{", "}");
    for (Constant cell : table.contents()) {
      words.add(
          cell.type() == Type.Scalar.STRING ? hash(cell) : Integer.toUnsignedString(cell.bits()));
    }
    String type = table.layout().cell(0) == Type.Scalar.STRING ? ".align 8 .b64" : ".align 4 .b32";
    return ".global "
        + type
        + " "
        + table(table)
        + "["
        + table.contents().size()
        + "] = "
        + words
        + ";\n";
  }

  String hash(Constant string) {
    strings.add(string.asString());
    return hash(string.asString());
  }

  static String hash(ByteString string) {
    return "0x" + HexFormat.of().toHexDigits(FarmHash.of(string));
  }

  /** The strings whose hashes stand in the code. */
  List<ByteString> strings() {
    return List.copyOf(strings);
  }
}
