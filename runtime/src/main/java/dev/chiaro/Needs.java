package dev.chiaro;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.Roots;
import dev.chiaro.internal.runtime.HostRequest;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * What an optimised group may ask of its host, so that a renderer can leave out the rest. Code that
 * the group's values make dead does not count, from optimisation level 1 on.
 */
public final class Needs {
  /** What a {@link Lookup} asks for. */
  public enum Kind {
    ATTRIBUTE,
    USER_DATA,
    TEXTURE,
    CLOSURE,
    /** A named space, or a unit that may be one. */
    SPACE,
    RAY_TYPE
  }

  private final Set<Global> read = EnumSet.noneOf(Global.class);
  private final Set<Global> derivatives = EnumSet.noneOf(Global.class);
  private final Set<Global> written = EnumSet.noneOf(Global.class);
  private final Set<Lookup> lookups = new LinkedHashSet<>();

  Needs(IrModule module, LoweringOptions options) {
    Set<String> roots = new HashSet<>();
    for (Root root : module.roots()) {
      roots.add(root.name());
    }
    for (Global global : Global.values()) {
      var names = global.lowered();
      for (int i = 0; i < global.type().components(); i++) {
        if (roots.contains(names.inputDx(i)) || roots.contains(names.inputDy(i))) {
          derivatives.add(global);
        }
        if (roots.contains(names.input(i)) || derivatives.contains(global)) {
          read.add(global);
        }
        if (roots.contains(names.output(i))) {
          written.add(global);
        }
      }
    }
    for (HostRequest request : HostRequest.allOf(module)) {
      lookups.add(new Lookup(request.kind(), request.object(), request.name(), request.type()));
    }
    for (String space : options.inputSpaces()) {
      if (roots.contains(Roots.space(space))) {
        lookups.add(new Lookup(Kind.SPACE, Optional.of(""), Optional.of(space), Optional.empty()));
      }
    }
    if (roots.contains(Roots.RAY_TYPES)) {
      lookups.add(new Lookup(Kind.RAY_TYPE, Optional.of(""), Optional.empty(), Optional.empty()));
    }
  }

  /** The globals whose values or derivatives it reads. */
  public Set<Global> globals() {
    return Collections.unmodifiableSet(read);
  }

  /** The globals whose derivatives it reads. */
  public Set<Global> derivatives() {
    return Collections.unmodifiableSet(derivatives);
  }

  /** The globals that it may change, such as {@link Global#CI}. */
  public Set<Global> globalsWritten() {
    return Collections.unmodifiableSet(written);
  }

  /** What it may ask for of one kind, without repeats. */
  public List<Lookup> lookups(Kind kind) {
    return lookups.stream().filter(lookup -> lookup.kind == kind).toList();
  }

  /** Something that a group asks for by name. A part that is computed while shading is empty. */
  public static final class Lookup {
    private final Kind kind;
    private final Optional<String> object;
    private final Optional<String> name;
    private final Optional<DataType> type;

    private Lookup(
        Kind kind, Optional<String> object, Optional<String> name, Optional<String> type) {
      this.kind = kind;
      this.object = object;
      this.name = name;
      this.type = type.map(DataType::parse);
    }

    public Optional<String> name() {
      return name;
    }

    /** The object that an attribute is asked of, where {@code ""} is the one being shaded. */
    public Optional<String> object() {
      return object;
    }

    /** The type wanted of an attribute or of user data. */
    public Optional<DataType> type() {
      return type;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Lookup that
          && kind == that.kind
          && object.equals(that.object)
          && name.equals(that.name)
          && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return Objects.hash(kind, object, name, type);
    }

    /** The type, the object and the name, for people to read. */
    @Override
    public String toString() {
      String owner = object.map(known -> known.isEmpty() ? "" : known + "/").orElse("?/");
      return type.map(known -> known + " ").orElse("") + owner + name.orElse("?");
    }
  }
}
