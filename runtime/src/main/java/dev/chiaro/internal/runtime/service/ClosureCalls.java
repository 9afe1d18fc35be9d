package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.text;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.runtime.service.ClosureType.Parameter;
import dev.chiaro.internal.runtime.service.Journal.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes closure components. A call is matched with the renderer's closure when first met. */
final class ClosureCalls implements Service {
  private static final int NAME = 0;
  private static final int TYPES = 1;
  private static final int PLACE = 2;
  private static final int VALUES = 3;
  private static final int UNUSABLE = -1;

  /** How one call fills a component. */
  private static final class Binding {
    /** The arguments at {@link #keys}, all strings, tell this call from others. */
    final int[] example;

    final List<Integer> keys = new ArrayList<>(List.of(NAME, TYPES, PLACE));
    int type = UNUSABLE;
    int[] sources = {};

    Binding(int[] example) {
      this.example = example.clone();
    }

    boolean fits(int[] arguments) {
      for (int i = 0; i < keys.size(); i++) {
        if (arguments[keys.get(i)] != example[keys.get(i)]) {
          return false;
        }
      }
      return true;
    }
  }

  private final RendererServices renderer;
  private final Closures closures;
  private final Journal journal;
  private final List<Binding> bindings = new ArrayList<>();

  ClosureCalls(RendererServices renderer, Closures closures, Journal journal) {
    this.renderer = renderer;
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
    out[0] = binding.type == UNUSABLE ? 0 : closures.component(binding.type, binding.sources, in);
  }

  private Binding bind(int point, int[] in) {
    Binding binding = new Binding(in);
    String call = "Closure '" + text(in[NAME]) + "' at " + text(in[PLACE]);
    ClosureType type = renderer.closure(text(in[NAME]));
    if (type == null) {
      journal.add(point, Channel.ERROR, call + " is not supported by this renderer");
      return binding;
    }
    List<OslType> given =
        Arrays.stream(text(in[TYPES]).split(","))
            .filter(name -> !name.isEmpty())
            .map(TypeNames::parse)
            .toList();
    List<Parameter> parameters = type.parameters();
    binding.sources = new int[type.offset(parameters.size())];
    Arrays.fill(binding.sources, -1);

    int next = 0;
    int argument = VALUES;
    for (; next < parameters.size() && parameters.get(next).keyword().isEmpty(); next++) {
      OslType wanted = parameters.get(next).type();
      if (next == given.size() || !wanted.equivalent(given.get(next))) {
        journal.add(
            point, Channel.ERROR, call + " needs a " + wanted + " as argument " + (next + 1));
        return binding;
      }
      route(binding, type, next, argument);
      argument += wanted.componentCount();
    }
    for (; next < given.size(); next += 2) {
      if (!given.get(next).isString() || next + 1 == given.size()) {
        journal.add(point, Channel.ERROR, call + " has more arguments than this renderer takes");
        return binding;
      }
      binding.keys.add(argument);
      String keyword = text(in[argument++]);
      OslType value = given.get(next + 1);
      int parameter = indexOf(parameters, keyword, value);
      if (parameter >= 0) {
        route(binding, type, parameter, argument);
      } else {
        journal.add(
            point, Channel.WARNING, call + " has no " + value + " keyword \"" + keyword + "\"");
      }
      argument += value.componentCount();
    }
    binding.type = closures.register(type);
    return binding;
  }

  private static int indexOf(List<Parameter> parameters, String keyword, OslType type) {
    for (int i = 0; i < parameters.size() && !keyword.isEmpty(); i++) {
      if (parameters.get(i).keyword().equals(keyword)
          && parameters.get(i).type().equivalent(type)) {
        return i;
      }
    }
    return -1;
  }

  private static void route(Binding binding, ClosureType type, int parameter, int argument) {
    int start = type.offset(parameter);
    for (int i = 0; i < type.parameters().get(parameter).type().componentCount(); i++) {
      binding.sources[start + i] = argument + i;
    }
  }
}
