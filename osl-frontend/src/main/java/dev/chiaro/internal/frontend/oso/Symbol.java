package dev.chiaro.internal.frontend.oso;

import java.util.List;

/**
 * A parameter, global, variable or constant of a master.
 *
 * @param values a constant's value or a parameter's default, with every component present (whole
 *     elements, at least one, for an unsized array); {@link Values#NONE} for other kinds and for
 *     closures and structs
 * @param structFields the field names of a struct; field {@code f} is the symbol {@code name.f}
 * @param init the ops that compute a parameter's default; they run after {@code values} is stored
 */
public record Symbol(
    SymbolKind kind,
    OslType type,
    String name,
    Values values,
    List<Metadata> metadata,
    List<String> structFields,
    CodeRange init) {

  public Symbol {
    metadata = List.copyOf(metadata);
    structFields = List.copyOf(structFields);
  }

  public Symbol withInit(CodeRange range) {
    return new Symbol(kind, type, name, values, metadata, structFields, range);
  }

  /** Whether the default is computed for each point. */
  public boolean hasInitOps() {
    return !init.isEmpty();
  }

  /** Returns the type, with an unsized array given the length of its default. */
  public OslType defaultType() {
    if (!type.isUnsizedArray()) {
      return type;
    }
    return type.arrayOf(Math.max(1, values.size() / Math.max(1, type.base().components())));
  }

  /**
   * Whether user data may override the parameter, as {@code interpolated=1} or {@code lockgeom=0}
   * ask; {@code absent} when it has neither.
   */
  public boolean interpolated(boolean absent) {
    boolean result = absent;
    for (Metadata item : metadata) {
      if (item.isFlag("lockgeom")) {
        result = item.values().intAt(0) == 0;
      } else if (item.isFlag("interpolated")) {
        result = item.values().intAt(0) != 0;
      }
    }
    return result;
  }

  /** Whether the parameter may change without recompiling. */
  public boolean interactive() {
    return Metadata.flag(metadata, "interactive", false);
  }

  public boolean allowConnect() {
    return Metadata.flag(metadata, "allowconnect", true);
  }
}
