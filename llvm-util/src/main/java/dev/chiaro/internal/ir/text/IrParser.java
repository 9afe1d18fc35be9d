package dev.chiaro.internal.ir.text;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Register;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Terminator;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.verify.VerificationException;
import dev.chiaro.internal.ir.verify.Verifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses IR text exactly as it stands: nothing is folded. */
public final class IrParser {
  private static final int DEEPEST = 20_000;
  private static final Map<String, Primitive> PRIMITIVES = new HashMap<>();

  static {
    for (Primitive primitive : Primitive.values()) {
      PRIMITIVES.put(primitive.toString(), primitive);
    }
  }

  private final IrLexer lexer;
  private final TypeParser types;
  private final @Nullable PointerMode imposed;
  private final IrModule module;
  private final Map<String, Root> roots = new HashMap<>();
  private final Map<String, Extern> externs = new HashMap<>();
  private final IdentityHashMap<Object, Integer> positions = new IdentityHashMap<>();
  private final Map<String, Register> registers = new HashMap<>();
  private final Map<String, Label> labels = new HashMap<>();
  private int nextId;
  private int depth;

  private IrParser(String file, String text, @Nullable PointerMode imposed) {
    this.lexer = new IrLexer(file, text);
    this.types = new TypeParser(lexer);
    this.imposed = imposed;
    lexer.expect("chiaro-ir");
    if (!lexer.accept(Integer.toString(IrPrinter.FORMAT_VERSION))) {
      throw lexer.expected("format version " + IrPrinter.FORMAT_VERSION);
    }
    lexer.expect("pointers");
    PointerMode stated = lexer.oneOf(PointerMode.values(), "'opaque' or 'typed'");
    module = new IrModule(imposed != null ? imposed : stated);
  }

  /** Parses and verifies a module. Any fault is an {@code IrException} with line and column. */
  public static IrModule parse(String file, String text) {
    IrParser parser = new IrParser(file, text, null);
    parser.declarations();
    try {
      Verifier.verify(parser.module);
    } catch (VerificationException e) {
      throw parser.lexer.error(parser.positions.getOrDefault(e.place(), 0), e.reason());
    }
    return parser.module;
  }

  /**
   * Parses text that Chiaro itself printed, for linking into a module of the given mode. It is not
   * verified, so it may call functions that it does not hold. Typed text serves both modes.
   */
  public static IrModule parseTrusted(String file, String text, PointerMode pointers) {
    IrParser parser = new IrParser(file, text, pointers);
    parser.declarations();
    return parser.module;
  }

  private void declarations() {
    while (!lexer.atEnd()) {
      int start = lexer.position();
      if (lexer.accept("define")) {
        module.put(at(start, function()));
      } else if (lexer.accept("declare")) {
        Extern.Effect effect = lexer.oneOf(Extern.Effect.values(), "an effect");
        String name = newName();
        List<Type.Scalar> parameters = list(types::scalar);
        externs.put(name, new Extern(name, effect, parameters, returns(types::scalar)));
      } else if (lexer.sees('@')) {
        String name = newName();
        lexer.expect('=');
        Space space = lexer.oneOf(Space.values(), "an address space");
        Type layout = types.type();
        List<Constant> contents = lexer.sees('(') ? list(this::constant) : List.of();
        Type.Pointer type = module.pointers().pointerTo(layout, space);
        roots.put(name, at(start, new Root(name, type, layout, contents)));
      } else {
        throw lexer.expected("'define', 'declare' or a root");
      }
    }
  }

  private Function function() {
    registers.clear();
    labels.clear();
    nextId = 1;
    Function.Kind kind =
        lexer.sees('@')
            ? Function.Kind.PLAIN
            : lexer.oneOf(Function.Kind.values(), "'entry', 'once' or a name");
    String name = newName();
    List<Function.Parameter> parameters = list(this::parameter);
    List<Type> results = returns(types::type);
    Region body = region();
    return new Function(name, kind, parameters, results, new Label(0), body, nextId);
  }

  private Function.Parameter parameter() {
    Register register = definition();
    if (lexer.sees(',') || lexer.sees(')')) {
      return new Function.Parameter(register, null);
    }
    Function.Passing passing = lexer.oneOf(Function.Passing.values(), "'byval', 'sret' or ')'");
    lexer.expect('(');
    Type layout = types.type();
    lexer.expect(')');
    return new Function.Parameter(register, new Function.Attribute(passing, layout));
  }

  private Region region() {
    if (++depth > DEEPEST) {
      throw lexer.error(lexer.position(), "regions nest deeper than " + DEEPEST);
    }
    lexer.expect('{');
    List<Instruction> instructions = new ArrayList<>();
    while (true) {
      int start = lexer.position();
      Terminator end = lexer.sees('%') ? null : terminator();
      if (end != null) {
        lexer.expect('}');
        depth--;
        return new Region(List.copyOf(instructions), at(start, end));
      }
      instructions.add(at(start, instruction(start)));
    }
  }

  private @Nullable Terminator terminator() {
    if (lexer.accept("return")) {
      return new Terminator.Exit(new Label(0), jumpValues());
    }
    if (lexer.accept("exit")) {
      return new Terminator.Exit(target(), jumpValues());
    }
    if (lexer.accept("repeat")) {
      return new Terminator.Repeat(target(), jumpValues());
    }
    return lexer.accept("unreachable") ? new Terminator.Unreachable() : null;
  }

  private List<IrValue> jumpValues() {
    return lexer.sees('(') ? list(this::value) : List.of();
  }

  private Instruction instruction(int start) {
    List<Register> results = List.of();
    if (lexer.sees('%')) {
      results = separated(this::definition);
      lexer.expect('=');
    }
    int wordAt = lexer.position();
    String word = lexer.word("an instruction or a terminator");
    Instruction instruction =
        switch (word) {
          case "gep" -> {
            Register result = single(start, results);
            int typeAt = lexer.position();
            if (!(types.type() instanceof Type.Aggregate aggregate)) {
              throw lexer.error(typeAt, "a gep takes an array or struct type");
            }
            yield defining(new Instruction.Gep(result, aggregate, next(), next()));
          }
          case "load" -> new Instruction.Load(single(start, results), types.type(), next());
          case "store" -> new Instruction.Store(types.type(), next(), next(), optionalMask());
          case "gather" ->
              new Instruction.Gather(single(start, results), types.type(), next(), next(), next());
          case "scatter" -> new Instruction.Scatter(types.type(), next(), next(), next(), next());
          case "call" -> new Instruction.Call(results, name(), list(this::value));
          case "invoke" ->
              new Instruction.Invoke(
                  results,
                  known(externs, lexer.position(), name(), "external '@"),
                  list(this::value),
                  optionalMask());
          case "if" -> new Instruction.If(results, newLabel(), value(), region(), elseRegion());
          case "block" -> new Instruction.Block(results, newLabel(), region());
          case "where" -> new Instruction.Where(newLabel(), value(), region());
          case "loop" -> loop(results);
          default -> {
            Primitive primitive = known(PRIMITIVES, wordAt, word, "instruction '");
            yield defining(
                new Instruction.Compute(single(start, results), primitive, separated(this::value)));
          }
        };
    if (instruction.results().size() != results.size()) {
      throw lexer.error(start, "'" + word + "' has no result");
    }
    return instruction;
  }

  private Instruction loop(List<Register> results) {
    Label label = newLabel();
    List<IrValue> initial = new ArrayList<>();
    List<Register> parameters =
        list(
            () -> {
              Register parameter = definition();
              lexer.expect('=');
              initial.add(value());
              return parameter;
            });
    return new Instruction.Loop(results, label, parameters, List.copyOf(initial), region());
  }

  private Region elseRegion() {
    lexer.expect("else");
    return region();
  }

  private static Instruction defining(Instruction.Single instruction) {
    instruction.result().define(instruction);
    return instruction;
  }

  private Register single(int start, List<Register> results) {
    if (results.size() != 1) {
      throw lexer.error(start, "this instruction has one result");
    }
    return results.getFirst();
  }

  private Register definition() {
    int start = lexer.position();
    lexer.expect('%');
    String name = lexer.word("a register's name");
    lexer.expect(':');
    Type type = types.type();
    if (imposed == PointerMode.OPAQUE && type instanceof Type.Pointer pointer) {
      type = new Type.Pointer(pointer.space(), null);
    }
    Register register = new Register(nextId++, type);
    if (registers.put(name, register) != null) {
      throw lexer.error(start, "'%" + name + "' is defined twice");
    }
    return register;
  }

  private Label newLabel() {
    int start = lexer.position();
    lexer.expect('^');
    String name = lexer.word("a label's name");
    Label label = new Label(nextId++);
    if (labels.put(name, label) != null) {
      throw lexer.error(start, "'^" + name + "' is defined twice");
    }
    return label;
  }

  private Label target() {
    int start = lexer.position();
    lexer.expect('^');
    return known(labels, start, lexer.word("a label's name"), "label '^");
  }

  private @Nullable IrValue optionalMask() {
    return lexer.sees(',') ? next() : null;
  }

  private IrValue next() {
    lexer.expect(',');
    return value();
  }

  private IrValue value() {
    int start = lexer.position();
    if (lexer.accept('%')) {
      return known(registers, start, lexer.word("a register's name"), "register '%");
    }
    return lexer.sees('@') ? known(roots, start, name(), "root '@") : constant();
  }

  private Constant constant() {
    if (lexer.sees('"')) {
      return Constant.of(lexer.quoted());
    }
    int start = lexer.position();
    String word = lexer.word("a value");
    try {
      if (word.equals("true") || word.equals("false")) {
        return Constant.of(word.equals("true"));
      }
      if (word.startsWith("0x")) {
        return new Constant(Type.Scalar.FLOAT, Integer.parseUnsignedInt(word.substring(2), 16));
      }
      return word.indexOf('.') >= 0
          ? Constant.of(Float.parseFloat(word))
          : Constant.of(Integer.parseInt(word));
    } catch (NumberFormatException _) {
      throw lexer.error(start, "'" + word + "' is not a value");
    }
  }

  private String name() {
    lexer.expect('@');
    return lexer.sees('"') ? lexer.quoted().toString() : lexer.word("a name");
  }

  private String newName() {
    int start = lexer.position();
    String name = name();
    if (lexer.sees('=') ? roots.containsKey(name) : isCallable(name)) {
      throw lexer.error(start, "'@" + name + "' is defined twice");
    }
    return name;
  }

  private boolean isCallable(String name) {
    return module.has(name) || externs.containsKey(name);
  }

  private <T> T known(Map<String, T> table, int start, String name, String what) {
    T found = table.get(name);
    if (found == null) {
      throw lexer.error(start, "unknown " + what + name + "'");
    }
    return found;
  }

  private <T> List<T> returns(Supplier<T> type) {
    return lexer.accept("->") ? list(type) : List.of();
  }

  private <T> List<T> list(Supplier<T> item) {
    lexer.expect('(');
    List<T> items = lexer.sees(')') ? List.of() : separated(item);
    lexer.expect(')');
    return items;
  }

  private <T> List<T> separated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (lexer.accept(','));
    return List.copyOf(items);
  }

  private <T> T at(int position, T part) {
    if (imposed == null) {
      positions.put(part, position);
    }
    return part;
  }
}
