package dev.chiaro.internal.cli.oslinfo;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayList;
import java.util.List;

/** Describes a shader's parameters in the reference's layout, which scripts parse. */
final class Listing {
  private static final Conversion FLOAT = Conversion.general(6);

  private final Master master;
  private final boolean verbose;
  private final ByteString.Builder out = new ByteString.Builder();

  private Listing(Master master, boolean verbose) {
    this.master = master;
    this.verbose = verbose;
  }

  /** Describes the whole shader, or one parameter if it is named. */
  static ByteString of(Master master, boolean verbose, String onlyParameter) {
    Listing listing = new Listing(master, verbose);
    if (onlyParameter.isEmpty()) {
      listing.out.append(master.kind()).append(" \"").append(master.name()).append("\"\n");
      listing.metadata(master.metadata());
    }
    for (Symbol parameter : master.params()) {
      if (onlyParameter.isEmpty() || onlyParameter.equals(parameter.name())) {
        listing.parameter(parameter);
      }
    }
    return listing.out.build();
  }

  private void parameter(Symbol parameter) {
    OslType type = parameter.type();
    String declared = parameter.kind() == SymbolKind.OUTPUT_PARAM ? "output " : "";
    declared += type.isStruct() ? type.toString() : spell(type);
    if (verbose) {
      out.append("    \"").append(parameter.name()).append("\" \"").append(declared);
      out.append("\"\n\t\t");
    } else {
      out.append(declared).append(' ').append(parameter.name()).append(' ');
    }
    if (type.isStruct()) {
      fields(parameter);
    } else if (parameter.hasInitOps() || parameter.values().size() == 0) {
      out.append(verbose ? "Unknown default value" : "nodefault");
    } else {
      defaults(type, parameter.values());
    }
    out.append('\n');
    metadata(parameter.metadata());
  }

  private void fields(Symbol struct) {
    List<String> fields = new ArrayList<>();
    for (String name : struct.structFields()) {
      int index = master.indexOf(struct.name() + "." + name);
      fields.add(index < 0 ? "UNKNOWN" : spell(master.symbol(index).type()) + " " + name);
    }
    out.append("fields: {").append(String.join(", ", fields)).append('}');
  }

  private void defaults(OslType type, Values values) {
    String label = verbose ? "Default value: " : "";
    if (type.base() == BaseType.STRING) {
      out.append(label).append(values.spell(verbose ? "\n\t\t" + label : " ", FLOAT));
      out.append(verbose ? "" : " ");
    } else {
      boolean bracketed = type.isArray() || values.size() > 1;
      out.append(verbose ? label : " ").append(bracketed ? "[ " : "");
      out.append(values.spell(" ", FLOAT)).append(bracketed ? " ]" : "");
    }
  }

  private void metadata(List<Metadata> items) {
    for (Metadata item : verbose ? items : List.<Metadata>of()) {
      out.append("\t\tmetadata: ").append(item.type().toString()).append(' ').append(item.name());
      out.append(" = ").append(item.values().spell(" ", FLOAT)).append('\n');
    }
  }

  /** The reference names closures and nested structs by the type that stores them. */
  private static String spell(OslType type) {
    String element =
        switch (type.base()) {
          case CLOSURE -> "pointer";
          case STRUCT -> "unknown";
          default -> type.base().keyword();
        };
    return element + type.toString().substring(type.elementType().toString().length());
  }
}
