package dev.chiaro.internal.runtime.closure;

import dev.chiaro.ClosureType;
import dev.chiaro.internal.lowering.group.GroupSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The closures of one shading system, and the kinds of their nodes. Safe on many threads. */
public final class ClosureCatalog {
  public static final int SUM = 0;
  public static final int PRODUCT = 1;
  private static final int FIRST_COMPONENT = 2;

  private final Map<String, ClosureType> registered;
  private final boolean infers;
  private final Map<String, ClosureLayout> bySignature = new HashMap<>();
  private final List<ClosureLayout> layouts = new CopyOnWriteArrayList<>();

  /** With {@code infers}, a closure that is not registered has the type that its calls imply. */
  public ClosureCatalog(Map<String, ClosureType> registered, boolean infers) {
    this.registered = Map.copyOf(registered);
    this.infers = infers;
  }

  /** The closures that one group sees. */
  public final class View {
    private final GroupSpec group;
    private @Nullable Map<String, ClosureType> inferred;

    private View(GroupSpec group) {
      this.group = group;
    }

    /** The type of the components of a kind. */
    public ClosureType typeOf(int kind) {
      return layout(kind).type;
    }

    synchronized @Nullable ClosureLayout find(String name) {
      ClosureType type = registered.get(name);
      if (type == null && infers) {
        inferred = inferred == null ? CalledClosures.of(group) : inferred;
        type = inferred.get(name);
      }
      return type == null ? null : layoutOf(type);
    }
  }

  public View viewOf(GroupSpec group) {
    return new View(group);
  }

  public synchronized ClosureLayout layoutOf(ClosureType type) {
    StringBuilder signature = new StringBuilder(type.name());
    for (int i = 0; i < type.parameterCount(); i++) {
      signature.append('\0').append(type.parameterType(i)).append(' ').append(type.keyword(i));
    }
    return bySignature.computeIfAbsent(
        signature.toString(),
        _ -> {
          layouts.add(new ClosureLayout(type, FIRST_COMPONENT + layouts.size()));
          return layouts.getLast();
        });
  }

  ClosureLayout layout(int kind) {
    return layouts.get(kind - FIRST_COMPONENT);
  }
}
