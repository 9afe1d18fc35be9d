package dev.chiaro.internal.frontend.lower.op;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.Value;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.text.IrParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls the compiled built-in library from one module. Each function is parsed when the process
 * first needs it in that pointer mode. Arguments and results are flattened to scalars, the return
 * value coming before the output parameters.
 */
public final class Library {
  /** The resource, in this package. It holds one IR module for each function, after a heading. */
  public static final String RESOURCE = "library.ir";

  /** Starts a heading, which goes on with {@link #INLINE} or {@link #SHARED} and the name. */
  public static final String HEADING = "\n;; ";

  public static final String INLINE = "inline ";
  public static final String SHARED = "shared ";

  private record Entry(Function function, boolean shared, List<String> callees) {}

  /** Loads on first use, so that the build can run without the resource. */
  private static final class Text {
    static final String ALL = read();
    static final Map<String, Integer> HEADINGS = index(ALL);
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
    return Text.HEADINGS.containsKey(name);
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
    int start = Objects.requireNonNull(Text.HEADINGS.get(name), name);
    int end = Text.ALL.indexOf(HEADING, start);
    String text =
        Text.ALL.substring(Text.ALL.indexOf('\n', start), end < 0 ? Text.ALL.length() : end);
    Function function = IrParser.parseTrusted(RESOURCE, text, module.pointers()).function(name);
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
    return new Entry(function, Text.ALL.startsWith(SHARED, start), List.copyOf(callees));
  }

  private static String read() {
    try (InputStream in = Library.class.getResourceAsStream(RESOURCE)) {
      byte[] bytes = Objects.requireNonNull(in, "the build made no " + RESOURCE).readAllBytes();
      return new String(bytes, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, Integer> index(String text) {
    Map<String, Integer> headings = new HashMap<>();
    for (int at = text.indexOf(HEADING); at >= 0; at = text.indexOf(HEADING, at + 1)) {
      int start = at + HEADING.length();
      headings.put(text.substring(text.indexOf(' ', start) + 1, text.indexOf('\n', start)), start);
    }
    return headings;
  }
}
