package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.text.IrParser;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/**
 * Calls the compiled built-in library from one module. Each function is parsed when the process
 * first needs it in that pointer mode. Arguments and results are flattened to scalars, the return
 * value coming before the output parameters.
 */
public final class Library {
  /**
   * The class that the build generates, an {@link IntFunction} that gives the pieces of the
   * library's text. Each function is an IR module in one or more pieces. Piece 0 has a line for
   * each: its name, whether it is shared rather than inlined, its first piece and its last. Unlike
   * a resource, a class goes into the start-up cache, and only the pieces that are used are
   * touched.
   */
  public static final String TEXT_CLASS = Library.class.getName() + "Text";

  private record Entry(Function function, boolean shared, List<String> callees) {}

  /** Loads on first use, so that the build can run without the text. */
  private static final class Text {
    static final IntFunction<?> PIECES = load();
    static final String CONTENTS = (String) PIECES.apply(0);
    static final Map<PointerMode, Map<String, Entry>> PARSED =
        Map.of(
            PointerMode.OPAQUE,
            new ConcurrentHashMap<>(),
            PointerMode.TYPED,
            new ConcurrentHashMap<>());
  }

  private final IrModule module;

  public Library(IrModule module) {
    this.module = module;
  }

  public static boolean has(String name) {
    return Text.CONTENTS.contains("\n" + name + " ");
  }

  /** How many scalars the function takes. */
  public int arity(String name) {
    return entry(name).function().parameters().size();
  }

  public List<IrValue> call(LlvmUtil builder, String name, List<IrValue> arguments) {
    Entry entry = entry(name);
    link(entry);
    return entry.shared()
        ? builder.opCall(entry.function(), arguments)
        : builder.opInline(entry.function(), arguments);
  }

  /** Calls a function that has one scalar result. */
  public IrValue scalar(LlvmUtil builder, String name, IrValue... arguments) {
    return call(builder, name, List.of(arguments)).getFirst();
  }

  private void link(Entry entry) {
    if (entry.shared()) {
      if (module.has(entry.function().name())) {
        return;
      }
      module.put(entry.function());
    }
    for (String callee : entry.callees()) {
      link(entry(callee));
    }
  }

  private Entry entry(String name) {
    Map<String, Entry> known = Objects.requireNonNull(Text.PARSED.get(module.pointers()));
    Entry entry = known.get(name);
    if (entry == null) {
      Entry parsed = parse(name);
      entry = Objects.requireNonNullElse(known.putIfAbsent(name, parsed), parsed);
    }
    return entry;
  }

  private Entry parse(String name) {
    int line = Text.CONTENTS.indexOf("\n" + name + " ") + 1;
    if (line == 0) {
      throw new IllegalArgumentException("the library has no " + name);
    }
    String[] words = Text.CONTENTS.substring(line, Text.CONTENTS.indexOf('\n', line)).split(" ", 0);
    StringBuilder text = new StringBuilder();
    for (int piece = Integer.parseInt(words[2]); piece <= Integer.parseInt(words[3]); piece++) {
      text.append(Text.PIECES.apply(piece));
    }
    Function function =
        IrParser.parseTrusted("the library", text.toString(), module.pointers()).function(name);
    Set<String> callees = new LinkedHashSet<>();
    for (Instruction.Call call : function.all(Instruction.Call.class)) {
      callees.add(call.callee());
    }
    return new Entry(function, Boolean.parseBoolean(words[1]), List.copyOf(callees));
  }

  private static IntFunction<?> load() {
    try {
      return Class.forName(TEXT_CLASS).asSubclass(IntFunction.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the build made no " + TEXT_CLASS, e);
    }
  }
}
