package dev.chiaro.internal.runtime.service;

import static java.util.Objects.requireNonNull;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Strings;
import java.util.HashMap;
import java.util.Map;

/** Reads the types that lowered code passes as strings. For one thread. */
final class TypeNames {
  private final Map<Integer, OslType> known = new HashMap<>();
  private int lastId;
  private OslType last = OslType.VOID;

  OslType of(int id) {
    if (id != lastId) {
      last = known.computeIfAbsent(id, _ -> parse(Strings.text(id)));
      lastId = id;
    }
    return last;
  }

  static OslType parse(String name) {
    return requireNonNull(OslType.parse(name), name);
  }
}
