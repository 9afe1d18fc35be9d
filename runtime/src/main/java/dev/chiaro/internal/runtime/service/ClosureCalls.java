package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.text;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.Report.Kind;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.runtime.service.ClosureArena.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes closure components. A call is matched with the renderer's closure when first met. */
final class ClosureCalls implements Service {
  private static final int NAME = 0;
  private static final int TYPES = 1;
  private static final int PLACE = 2;
  private static final int VALUES = 3;

  /** How one call fills a component. */
  private static final class Binding {
    /** The arguments at {@link #keys}, all strings, tell this call from others. */
    final int[] example;

    int[] keys = {NAME, TYPES, PLACE};

    /** Null if the call is wrong. */
    @Nullable Layout layout;

    int[] sources = {};

    Binding(int[] example) {
      this.example = example.clone();
    }

    boolean fits(int[] arguments) {
      for (int key : keys) {
        if (arguments[key] != example[key]) {
          return false;
        }
      }
      return true;
    }
  }

  private final Function<String, @Nullable ClosureType> types;
  private final ClosureArena closures;
  private final Journal journal;
  private final List<Binding> bindings = new ArrayList<>();

  ClosureCalls(
      Function<String, @Nullable ClosureType> types,
      ClosureArena closures,
      Journal journal,
      BuiltStrings strings) {
    this.types = types;
    strings.beforeReuse(bindings::clear);
    this.closures = closures;
    this.journal = journal;
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    int known = 0;
    while (known < bindings.size() && !bindings.get(known).fits(in)) {
      known++;
    }
    if (known == bindings.size()) {
      bindings.add(bind(point, in));
    }
    Binding binding = bindings.get(known);
    out[0] = binding.layout == null ? 0 : closures.component(binding.layout, binding.sources, in);
  }

  private Binding bind(int point, int[] in) {
    Binding binding = new Binding(in);
    String call = "Closure '" + text(in[NAME]) + "' at " + text(in[PLACE]);
    ClosureType type = types.apply(HostText.of(in[NAME]));
    if (type == null) {
      journal.add(point, Kind.ERROR, call + " is not supported by this renderer");
      return binding;
    }
    List<DataType> given =
        Arrays.stream(text(in[TYPES]).split(","))
            .filter(name -> !name.isEmpty())
            .map(DataType::parse)
            .toList();
    Layout layout = closures.layoutOf(type);
    binding.sources = new int[layout.offsets[type.parameterCount()]];
    Arrays.fill(binding.sources, -1);

    int next = 0;
    int argument = VALUES;
    for (; next < type.parameterCount() && type.keyword(next).isEmpty(); next++) {
      DataType wanted = type.parameterType(next);
      if (next == given.size() || !wanted.isEquivalent(given.get(next))) {
        journal.add(point, Kind.ERROR, call + " needs a " + wanted + " as argument " + (next + 1));
        return binding;
      }
      route(binding, layout, next, argument);
      argument += wanted.components();
    }
    for (; next < given.size(); next += 2) {
      if (!given.get(next).equals(DataType.STRING) || next + 1 == given.size()) {
        journal.add(point, Kind.ERROR, call + " has more arguments than this renderer takes");
        return binding;
      }
      binding.keys = Arrays.copyOf(binding.keys, binding.keys.length + 1);
      binding.keys[binding.keys.length - 1] = argument;
      String keyword = text(in[argument++]);
      DataType value = given.get(next + 1);
      int parameter = indexOf(type, ByteStrings.decode(keyword), value);
      if (parameter >= 0) {
        route(binding, layout, parameter, argument);
      } else {
        journal.add(
            point, Kind.WARNING, call + " has no " + value + " keyword \"" + keyword + "\"");
      }
      argument += value.components();
    }
    binding.layout = layout;
    return binding;
  }

  private static int indexOf(ClosureType closure, String keyword, DataType type) {
    for (int i = 0; i < closure.parameterCount() && !keyword.isEmpty(); i++) {
      if (closure.keyword(i).equals(keyword) && closure.parameterType(i).isEquivalent(type)) {
        return i;
      }
    }
    return -1;
  }

  private static void route(Binding binding, Layout layout, int parameter, int argument) {
    int start = layout.offsets[parameter];
    for (int cell = start; cell < layout.offsets[parameter + 1]; cell++) {
      binding.sources[cell] = argument + cell - start;
    }
  }
}
