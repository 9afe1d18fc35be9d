package dev.chiaro.internal.frontend.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names declared in one block. A name hides the same name in outer scopes, overloads included.
 * The shader's parameters and outermost variables share the global scope with functions.
 */
final class Scope {
  /** A meaning of a name, and the meanings that it had in this scope before. */
  record Binding(Entity entity, int order, @Nullable Binding earlier) {
    /** Returns the overloads from this one back, newest first. */
    List<Function> overloads() {
      List<Function> overloads = new ArrayList<>();
      for (Binding b = this; b != null && b.entity instanceof Function f; b = b.earlier) {
        overloads.add(f);
      }
      return overloads;
    }
  }

  private final @Nullable Scope parent;
  private final Map<String, Binding> bindings = new HashMap<>();
  private final boolean library;

  /** How many of the parent's declarations had been made when this scope was opened. */
  private final int horizon;

  private int count;

  private Scope(@Nullable Scope parent, boolean library) {
    this.parent = parent;
    this.library = library;
    horizon = parent == null ? 0 : parent.count;
  }

  static Scope global(boolean library) {
    return new Scope(null, library);
  }

  /** Opens a scope that sees what is declared by now, even if it is used later. */
  Scope nested() {
    return new Scope(this, library);
  }

  boolean isGlobal() {
    return parent == null;
  }

  void declare(Entity entity) {
    bindings.put(entity.name(), new Binding(entity, ++count, here(entity.name())));
  }

  /** Returns the meaning of {@code name} in this scope alone. */
  @Nullable Binding here(String name) {
    Binding binding = bindings.get(name);
    if (binding == null && parent == null) {
      for (Entity entity : Builtins.named(name, library).reversed()) {
        binding = new Binding(entity, 0, binding);
        bindings.put(name, binding);
      }
    }
    return binding;
  }

  @Nullable Binding find(String name) {
    int visible = count;
    for (Scope scope = this; scope != null; scope = scope.parent) {
      for (Binding b = scope.here(name); b != null; b = b.earlier()) {
        if (b.order() <= visible) {
          return b;
        }
      }
      visible = scope.horizon;
    }
    return null;
  }

  /** Returns the names of the visible variables, or else of the functions and structs. */
  List<String> names(boolean variables) {
    List<String> names = new ArrayList<>(variables ? Builtins.globalNames() : Builtins.names());
    for (Scope scope = this; scope != null; scope = scope.parent) {
      for (Binding binding : scope.bindings.values()) {
        if ((binding.entity() instanceof Variable) == variables) {
          names.add(binding.entity().name());
        }
      }
    }
    return names;
  }
}
