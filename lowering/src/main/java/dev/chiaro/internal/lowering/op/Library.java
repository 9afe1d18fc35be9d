package dev.chiaro.internal.lowering.op;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.text.IrParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Calls the compiled built-in library from one module. Each function is parsed when the process
 * first needs it in that pointer mode. Arguments and results are flattened to scalars, the return
 * value coming before the output parameters.
 */
public final class Library {
  /**
   * The class that the build generates, a {@link Supplier} of the library's text. That is one IR
   * module for each function, after a line of contents: each one's name, whether it is shared
   * rather than inlined, and where its module ends. Unlike a resource, a class goes into the
   * start-up cache.
   */
  public static final String TEXT_CLASS = Library.class.getName() + "Text";

  private record Section(boolean shared, int start, int end) {}

  private record Entry(Function function, boolean shared, List<String> callees) {}

  /** Loads on first use, so that the build can run without the text. */
  private static final class Text {
    static final String ALL = read();
    static final Map<String, Section> SECTIONS = index(ALL);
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
    return Text.SECTIONS.containsKey(name);
  }

  /** How many scalars the function takes. */
  public int arity(String name) {
    return entry(name).function().parameters().size();
  }

  public List<Value> call(LlvmUtil builder, String name, List<Value> arguments) {
    Entry entry = entry(name);
    link(entry);
    return entry.shared()
        ? builder.opCall(entry.function(), arguments)
        : builder.opInline(entry.function(), arguments);
  }

  /** Calls a function that has one scalar result. */
  public Value scalar(LlvmUtil builder, String name, Value... arguments) {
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
    Section section = Objects.requireNonNull(Text.SECTIONS.get(name), name);
    String text = Text.ALL.substring(section.start, section.end);
    Function function =
        IrParser.parseTrusted("the library", text, module.pointers()).function(name);
    List<String> callees = new ArrayList<>();
    function
        .body()
        .forEachInstruction(
            instruction -> {
              if (instruction instanceof Instruction.Call call
                  && !callees.contains(call.callee())) {
                callees.add(call.callee());
              }
            });
    return new Entry(function, section.shared, List.copyOf(callees));
  }

  private static String read() {
    try {
      Supplier<?> text =
          Class.forName(TEXT_CLASS).asSubclass(Supplier.class).getConstructor().newInstance();
      return (String) text.get();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the build made no " + TEXT_CLASS, e);
    }
  }

  private static Map<String, Section> index(String text) {
    int first = text.indexOf('\n') + 1;
    StringTokenizer words = new StringTokenizer(text.substring(0, first));
    Map<String, Section> sections = new HashMap<>();
    int start = first;
    while (words.hasMoreTokens()) {
      String name = words.nextToken();
      Section section =
          new Section(
              Boolean.parseBoolean(words.nextToken()),
              start,
              first + Integer.parseInt(words.nextToken()));
      sections.put(name, section);
      start = section.end;
    }
    return sections;
  }
}
