package dev.chiaro.internal.frontend.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The names declared in one block. A name hides the same name in outer scopes, overloads included.
 * The shader's parameters and outermost variables share the global scope with functions.
 */
final class Scope {
  /** A meaning of a name, and the meanings that it had in this scope before. */
  record Binding(Entity entity, int order, @Nullable Binding earlier) {
    /** Returns the overloads from this one back, newest first. */
    List<FunctionEntity> overloads() {
      List<FunctionEntity> overloads = new ArrayList<>();
      for (Binding b = this; b != null && b.entity instanceof FunctionEntity f; b = b.earlier) {
        overloads.add(f);
      }
      return overloads;
    }
  }

  private static final int LEVELS_PER_CACHE = 16;

  private final @Nullable Scope parent;
  private final int depth;
  private final Map<String, Binding> bindings = new HashMap<>();
  private final boolean library;

  /** How many of the parent's declarations had been made when this scope was opened. */
  private final int horizon;

  /** What names mean outside this scope. Kept every few levels, so that deep code stays linear. */
  private final @Nullable Map<String, Optional<Binding>> outside;

  private int count;

  private Scope(@Nullable Scope parent, boolean library) {
    this.parent = parent;
    this.library = library;
    horizon = parent == null ? 0 : parent.count;
    depth = parent == null ? 1 : parent.depth + 1;
    outside = depth % LEVELS_PER_CACHE == 0 ? new HashMap<>() : null;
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
      for (Entity entity : BuiltinDeclarations.named(name, library).reversed()) {
        binding = new Binding(entity, 0, binding);
        bindings.put(name, binding);
      }
    }
    return binding;
  }

  @Nullable Binding find(String name) {
    Map<String, Optional<Binding>> nearestCache = null;
    Binding found = null;
    int visible = count;
    for (Scope scope = this; scope != null && found == null; scope = scope.parent) {
      found = scope.here(name);
      while (found != null && found.order() > visible) {
        found = found.earlier();
      }
      visible = scope.horizon;
      if (found == null && nearestCache == null && scope.outside != null) {
        nearestCache = scope.outside;
        Optional<Binding> known = nearestCache.get(name);
        if (known != null) {
          return known.orElse(null);
        }
      }
    }
    if (nearestCache != null) {
      nearestCache.put(name, Optional.ofNullable(found));
    }
    return found;
  }

  /** Returns the names of the visible variables, or else of the functions and structs. */
  List<String> names(boolean variables) {
    List<String> names =
        new ArrayList<>(
            variables ? BuiltinDeclarations.globalNames() : BuiltinDeclarations.names());
    for (Scope scope = this; scope != null; scope = scope.parent) {
      for (Binding binding : scope.bindings.values()) {
        if ((binding.entity() instanceof VariableEntity) == variables) {
          names.add(binding.entity().name());
        }
      }
    }
    return names;
  }
}
