package dev.chiaro.internal.runtime.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.DataType;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The closures that a group calls, with the types that its calls imply. They let a host run a
 * shader that was written for any renderer.
 */
final class CalledClosures {
  /** In a closure op, the result and the name come before the arguments. */
  private static final int FIRST = 2;

  private CalledClosures() {}

  static Map<String, ClosureType> of(GroupSpec group) {
    Map<String, ClosureType> types = new HashMap<>();
    Set<List<String>> keywords = new HashSet<>();
    for (Layer layer : group.layers()) {
      for (Op op : layer.master().ops()) {
        if (op.name().equals("closure") && op.argCount() >= FIRST) {
          add(op.args().stream().map(layer.master()::symbol).toList(), types, keywords);
        }
      }
    }
    return types;
  }

  /** Pairs at the end that start with a literal string are taken for keywords. */
  private static void add(
      List<Symbol> operands, Map<String, ClosureType> types, Set<List<String>> keywords) {
    String name = literal(operands.get(1));
    if (name == null
        || operands.stream()
            .anyMatch(it -> it.type().componentCount() == 0 && !it.type().isUnsizedArray())) {
      return;
    }
    int fixed = operands.size();
    while (fixed - 2 >= FIRST && literal(operands.get(fixed - 2)) != null) {
      fixed -= 2;
    }
    DataType[] parameters =
        operands.subList(FIRST, fixed).stream().map(CalledClosures::type).toArray(DataType[]::new);
    ClosureType type = types.getOrDefault(name, ClosureType.of(0, name, parameters));
    for (int at = fixed; at < operands.size(); at += 2) {
      String keyword = Objects.requireNonNull(literal(operands.get(at)));
      DataType value = type(operands.get(at + 1));
      if (keywords.add(List.of(name, keyword, value.toString()))) {
        type = type.withKeyword(keyword, value);
      }
    }
    types.put(name, type);
  }

  private static DataType type(Symbol symbol) {
    return DataType.parse(symbol.defaultType().toString());
  }

  private static @Nullable String literal(Symbol symbol) {
    return symbol.kind() == SymbolKind.CONST && symbol.type().isString()
        ? symbol.values().stringAt(0).toString()
        : null;
  }
}
