package dev.chiaro.internal.tools.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.internal.frontend.check.BuiltinDeclarations;
import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.check.Types;
import dev.chiaro.internal.frontend.check.VariableEntity;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The descriptions of the built-ins, and the declarations of those that no header declares. */
final class Glossary {
  /**
   * One entry of {@code builtins.txt}, which explains its format.
   *
   * @param forms lists of parameters, each {@code letter:name}
   */
  private record Entry(String description, List<List<String>> forms) {}

  private static final Map<String, Entry> ENTRIES = read();

  /** The globals and the functions that the compiler itself declares. */
  static final List<Definition> INTRINSICS = intrinsics();

  private Glossary() {}

  /** Markdown, which is empty if the name is no built-in. */
  static String describe(String name) {
    Entry entry = ENTRIES.get(name);
    return entry == null ? "" : entry.description();
  }

  private static Map<String, Entry> read() {
    Map<String, Entry> entries = new HashMap<>();
    try (InputStream in =
        Objects.requireNonNull(Glossary.class.getResourceAsStream("builtins.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (!line.isBlank() && !line.startsWith("#")) {
          String[] sides = line.split(" = ", 2);
          List<String> heads = List.of(sides[0].split(" \\| ", -1));
          List<List<String>> forms =
              heads.stream().skip(1).map(form -> List.of(form.split(" ", -1))).toList();
          for (String name : heads.getFirst().split(" ", -1)) {
            entries.put(name, new Entry(sides[1], forms));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }

  private static List<Definition> intrinsics() {
    List<Definition> all = new ArrayList<>();
    for (VariableEntity global : BuiltinDeclarations.globals()) {
      all.add(new Definition(Kind.VARIABLE, global.name(), global.type(), null));
    }
    for (FunctionEntity function : BuiltinDeclarations.functions()) {
      Definition definition =
          new Definition(Kind.FUNCTION, function.name(), function.returnType(), null);
      List<String> names = parameterNames(function);
      for (int i = 0; i < names.size(); i++) {
        FunctionEntity.Parameter parameter = function.parameters().get(i);
        Kind kind = parameter.output() ? Kind.OUTPUT : Kind.PARAMETER;
        definition.members().add(new Definition(kind, names.get(i), parameter.type(), null));
      }
      if (function.takesMore()) {
        definition.members().add(new Definition(Kind.REST, "", OslType.VOID, null));
      }
      all.add(definition);
    }
    return List.copyOf(all);
  }

  /** The names from the first form that has the function's parameters in their order. */
  private static List<String> parameterNames(FunctionEntity function) {
    List<FunctionEntity.Parameter> parameters = function.parameters();
    if (parameters.isEmpty()) {
      return List.of();
    }
    for (List<String> form :
        Objects.requireNonNull(ENTRIES.get(function.name()), function.name()).forms()) {
      List<String> names = new ArrayList<>();
      for (String item : form) {
        if (names.size() < parameters.size()
            && (item.startsWith("*")
                || Types.spell(parameters.get(names.size()).type()).charAt(0) == item.charAt(0))) {
          names.add(item.substring(2));
        }
      }
      if (names.size() == parameters.size()) {
        return names;
      }
    }
    throw new IllegalStateException("builtins.txt has no form for " + function);
  }
}
