package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.ir.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The text and the registers of one PTX function. */
final class PtxText {
  /** A class of registers. Strings and addresses are {@code LONG}, and so never mix with ints. */
  enum Kind {
    PREDICATE("%p", "pred", "b32"),
    INT("%r", "b32", "b32"),
    FLOAT("%f", "f32", "f32"),
    LONG("%rd", "b64", "b64");

    private final String prefix;

    /** The type in a register. */
    final String type;

    /** The type in memory and in parameters. */
    final String stored;

    Kind(String prefix, String type, String stored) {
      this.prefix = prefix;
      this.type = type;
      this.stored = stored;
    }

    static Kind of(Type type) {
      return switch (Type.scalarOf(type)) {
        case BOOL -> PREDICATE;
        case INT -> INT;
        case FLOAT -> FLOAT;
        case STRING -> LONG;
      };
    }
  }

  /** A register or a literal. */
  record Operand(Kind kind, String text) {
    static Operand of(int value) {
      return new Operand(Kind.INT, Integer.toString(value));
    }

    static Operand of(MemoryArea area) {
      return new Operand(Kind.LONG, area.register());
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final StringBuilder text = new StringBuilder();
  private final StringBuilder locals = new StringBuilder();
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

  Operand fresh(Kind kind) {
    return new Operand(kind, kind.prefix + (counts.merge(kind, 1, Integer::sum) - 1));
  }

  /** Writes an instruction. Its mnemonic may start with a guard. */
  void op(String mnemonic, Object... operands) {
    text.append('\t').append(mnemonic);
    for (int i = 0; i < operands.length; i++) {
      text.append(i == 0 ? " " : ", ").append(operands[i]);
    }
    text.append(";\n");
  }

  /** Writes an instruction whose result goes to a new register. */
  Operand value(Kind kind, String mnemonic, Object... sources) {
    Object[] operands = new Object[1 + sources.length];
    Operand result = fresh(kind);
    operands[0] = result;
    System.arraycopy(sources, 0, operands, 1, sources.length);
    op(mnemonic, operands);
    return result;
  }

  void move(Operand to, Operand from) {
    op("mov." + to.kind.type, to, from);
  }

  void label(String name) {
    text.append(name).append(":\n");
  }

  static String at(Object base, int offset) {
    return "[" + base + (offset == 0 ? "" : "+" + offset) + "]";
  }

  /** {@code space} is a state space such as {@code .param}, or empty for a generic address. */
  Operand load(Kind kind, String space, String address) {
    if (kind == Kind.PREDICATE) {
      return value(kind, "setp.ne.b32", load(Kind.INT, space, address), 0);
    }
    return value(kind, "ld" + space + "." + kind.stored, address);
  }

  void store(String space, String address, Operand value) {
    Operand word = value.kind == Kind.PREDICATE ? value(Kind.INT, "selp.b32", 1, 0, value) : value;
    op("st" + space + "." + value.kind.stored, address, word);
  }

  /** Declares memory on the thread's stack, and gives its address in the local space. */
  Operand local(String name, int bytes) {
    locals.append("\t.local .align 8 .b8 " + name + "[" + Math.max(bytes, Long.BYTES) + "];\n");
    return value(Kind.LONG, "mov.u64", name);
  }

  /** The address in the global space for a generic one. */
  Operand global(Operand generic) {
    return value(Kind.LONG, "cvta.to.global.u64", generic);
  }

  /** The thread's number in a CUDA launch, or in one of OptiX. */
  Operand threadNumber(Api api) {
    if (api == Api.OPTIX) {
      return optix(Kind.INT, "get_launch_index_x");
    }
    Operand block =
        value(
            Kind.INT,
            "mul.lo.s32",
            value(Kind.INT, "mov.u32", "%ctaid.x"),
            value(Kind.INT, "mov.u32", "%ntid.x"));
    return value(Kind.INT, "add.s32", block, value(Kind.INT, "mov.u32", "%tid.x"));
  }

  /** Calls an intrinsic of OptiX. It knows them by name, and they take and give registers. */
  void optix(List<Operand> results, String intrinsic, List<Operand> arguments) {
    List<Operand> registers = new ArrayList<>();
    for (Operand argument : arguments) {
      registers.add(fresh(argument.kind));
      move(registers.getLast(), argument);
    }
    op(
        "call",
        (results.isEmpty() ? "" : list(results, "(", ")") + ", ") + "_optix_" + intrinsic,
        list(registers, "(", ")"));
  }

  Operand optix(Kind kind, String intrinsic, Operand... arguments) {
    Operand result = fresh(kind);
    optix(List.of(result), intrinsic, List.of(arguments));
    return result;
  }

  /** Calls the direct callable of a number in the binding table. */
  void callDirect(Operand number, List<Operand> arguments) {
    call(optix(Kind.LONG, "call_direct_callable", number).text(), true, arguments, List.of());
  }

  static String list(List<Operand> operands, String open, String close) {
    return operands.stream().map(Operand::text).collect(Collectors.joining(", ", open, close));
  }

  /** The address of an element of an array. */
  Operand element(Object base, Operand index, Object bytes) {
    return value(Kind.LONG, "add.s64", base, value(Kind.LONG, "mul.wide.u32", index, bytes));
  }

  /** Calls a function, or with {@code indirect} the one whose address is in that register. */
  List<Operand> call(String callee, boolean indirect, List<Operand> arguments, List<Type> results) {
    text.append("\t{\n");
    StringJoiner names = new StringJoiner(", ", "(", ")");
    StringJoiner prototype = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < arguments.size(); i++) {
      String declaration = ".param ." + arguments.get(i).kind.stored;
      op(declaration, "param" + i);
      store(".param", at("param" + i, 0), arguments.get(i));
      names.add("param" + i);
      prototype.add(declaration + " _");
    }
    if (indirect) {
      op("prototype : .callprototype ()_", prototype);
      op("call", callee, names, "prototype");
    } else if (results.isEmpty()) {
      op("call", callee, names);
    } else {
      op(resultDeclaration("returned", results));
      op("call", "(returned)", callee, names);
    }
    List<Operand> values = new ArrayList<>();
    int[] offsets = ByteLayout.offsets(0, results);
    for (int i = 0; i < offsets.length; i++) {
      values.add(load(Kind.of(results.get(i)), ".param", at("returned", offsets[i])));
    }
    text.append("\t}\n");
    return values;
  }

  static String resultDeclaration(String name, List<Type> results) {
    return ".param .align 8 .b8 " + name + "[" + ByteLayout.ofRecord(0, results) + "]";
  }

  /** The whole function. {@code declarations} are lines that come before the code. */
  String finish(String head, String declarations) {
    StringBuilder function = new StringBuilder("\n").append(head).append("\n{\n");
    counts.forEach(
        (kind, count) ->
            function.append("\t.reg ." + kind.type + " " + kind.prefix + "<" + count + ">;\n"));
    return function.append(locals).append(declarations).append(text).append("}\n").toString();
  }
}
