package dev.chiaro.internal.passes;

import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PipelineStep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Parses the text form of a pipeline. A function pass on its own gets an adaptor. */
final class PipelineParser {
  private final String text;
  private final List<PipelineStep> steps = new ArrayList<>();
  private int at;

  PipelineParser(String text) {
    this.text = text;
  }

  List<PipelineStep> parse() {
    if (!text.isBlank()) {
      moduleSteps(true);
    }
    if (position() < text.length()) {
      throw error(at, "expected ',' or the end");
    }
    return List.copyOf(steps);
  }

  private void moduleSteps(boolean outermost) {
    do {
      int start = position();
      String name = word();
      if (name.equals("default")) {
        level();
      } else if (name.equals("module") && outermost) {
        expect('(');
        moduleSteps(false);
        expect(')');
      } else if (name.equals("function")) {
        functionSteps();
      } else {
        steps.add(
            switch (pass(start, name)) {
              case Pass.OfModule pass ->
                  new PipelineStep.OnModule(new PipelineStep.Named<>(name, pass));
              case Pass.OfFunction pass ->
                  new PipelineStep.OnEachFunction(List.of(new PipelineStep.Named<>(name, pass)));
            });
      }
    } while (accept(','));
  }

  private void functionSteps() {
    List<PipelineStep.Named<Pass.OfFunction>> passes = new ArrayList<>();
    expect('(');
    do {
      int start = position();
      String name = word();
      if (!(pass(start, name) instanceof Pass.OfFunction pass)) {
        throw error(start, "'" + name + "' is a module pass, so it cannot stand in function(...)");
      }
      passes.add(new PipelineStep.Named<>(name, pass));
    } while (accept(','));
    expect(')');
    steps.add(new PipelineStep.OnEachFunction(List.copyOf(passes)));
  }

  private void level() {
    expect('<');
    int start = position();
    String level = accept('O') ? Levels.text(number(word())) : null;
    if (level == null) {
      throw error(start, "the level must be O0 to O3, or O10 to O13");
    }
    expect('>');
    steps.addAll(new PipelineParser(level).parse());
  }

  private Pass pass(int start, String name) {
    PassRegistry.Entry entry = PassRegistry.find(name);
    if (entry == null) {
      throw error(start, "unknown pass '" + name + "'");
    }
    int[] values = new int[entry.options().size()];
    Arrays.setAll(values, index -> entry.options().get(index).byDefault());
    if (accept('<')) {
      do {
        option(entry, values);
      } while (accept(';'));
      expect('>');
    }
    return entry.factory().apply(values);
  }

  private void option(PassRegistry.Entry entry, int[] values) {
    int start = position();
    String name = word();
    for (int i = 0; i < values.length; i++) {
      PassRegistry.Option option = entry.options().get(i);
      if (option.name().equals(name)) {
        expect('=');
        values[i] = number(word());
        if (values[i] < option.least() || values[i] > option.most()) {
          throw error(
              start,
              "'%s' takes a number from %d to %d".formatted(name, option.least(), option.most()));
        }
        return;
      }
    }
    throw error(start, "'" + entry.name() + "' has no option '" + name + "'");
  }

  /** The number, or -1, which no option or level takes. */
  private static int number(String word) {
    try {
      return Integer.parseInt(word);
    } catch (NumberFormatException _) {
      return -1;
    }
  }

  private String word() {
    int start = position();
    while (at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '-')) {
      at++;
    }
    if (at == start) {
      throw error(start, "expected a name");
    }
    return text.substring(start, at);
  }

  private int position() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private boolean accept(char sign) {
    boolean seen = position() < text.length() && text.charAt(at) == sign;
    at += seen ? 1 : 0;
    return seen;
  }

  private void expect(char sign) {
    if (!accept(sign)) {
      throw error(at, "expected '" + sign + "'");
    }
  }

  private IrException error(int offset, String message) {
    return new IrException("pipeline '" + text + "', column " + (offset + 1) + ": " + message);
  }
}
