package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.bytes.Escapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a master as {@code .oso} text that the reference loads too. */
public final class OsoWriter {
  private static final Conversion FLOAT = Conversion.general(9);

  private final Master master;
  private final ByteString.Builder out = new ByteString.Builder();
  private final Map<String, Symbol> structParts = new HashMap<>();
  private final List<String> structNames = new ArrayList<>();

  private OsoWriter(Master master) {
    this.master = master;
  }

  /** {@code options} are recorded in a comment. */
  public static ByteString write(Master master, String options) {
    OsoWriter writer = new OsoWriter(master);
    writer.header(options);
    writer.symbols();
    writer.code();
    return writer.out.build();
  }

  private void header(String options) {
    out.append("OpenShadingLanguage 1.00\n# Compiled by Chiaro's oslc\n# options: ");
    out.append(options.replace('\n', ' ').replace('\r', ' ')).append('\n');
    out.append(master.kind()).append(' ').append(master.name());
    out.append(master.metadata().isEmpty() ? "" : "\t");
    metadata(master.metadata());
    out.append('\n');
  }

  private void symbols() {
    for (Symbol symbol : master.symbols()) {
      if (symbol.type().base() == BaseType.STRUCT || symbol.name().indexOf('.') >= 0) {
        structParts.put(symbol.name(), symbol);
      }
    }
    Lifetimes reads = new Lifetimes(master, false);
    Lifetimes writes = new Lifetimes(master, true);
    for (int index : inFileOrder()) {
      Symbol symbol = master.symbol(index);
      out.append(symbol.kind().keyword()).append('\t').append(symbol.type().toString());
      out.append('\t').append(symbol.name()).append('\t');
      if (symbol.kind().isParam() || symbol.kind() == SymbolKind.CONST) {
        values(symbol.values(), ' ');
        out.append("\t\t");
      }
      metadata(symbol.metadata());
      out.append("%read{").append(reads.of(index)).append("} %write{");
      out.append(writes.of(index)).append('}');
      structHints(symbol);
      out.append(symbol.hasInitOps() ? " %initexpr\n" : "\n");
    }
  }

  /** The reference stops looking for parameters and globals at the first temporary. */
  private List<Integer> inFileOrder() {
    List<Integer> first = new ArrayList<>();
    List<Integer> rest = new ArrayList<>();
    for (int index = 0; index < master.symbols().size(); index++) {
      SymbolKind kind = master.symbol(index).kind();
      (kind.isParam() || kind == SymbolKind.GLOBAL ? first : rest).add(index);
    }
    first.addAll(rest);
    return first;
  }

  private void metadata(List<Metadata> items) {
    for (Metadata item : items) {
      out.append("%meta{")
          .append(item.type().toString())
          .append(',')
          .append(item.name())
          .append(',');
      values(item.values(), ',');
      out.append("} ");
    }
  }

  private void values(Values values, char separator) {
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        out.append(separator);
      }
      if (values instanceof Values.Ints) {
        out.append(values.intAt(i));
      } else if (values instanceof Values.Strings) {
        out.append('"').append(Escapes.escape(values.stringAt(i))).append('"');
      } else {
        out.append(number(values.floatAt(i)));
      }
    }
  }

  /** The reference reads no "inf", and takes "-0" for the integer zero. */
  private static String number(float value) {
    String text = Float.isNaN(value) ? "nan" : FLOAT.format(value);
    return text.equals("-0") ? "-0.0" : text.replace("inf", "1e+39");
  }

  private void structHints(Symbol symbol) {
    String name = symbol.name();
    if (symbol.type().isStruct()) {
      out.append(" %struct{\"").append(symbol.type().structName()).append("\"} %structfields{");
      out.append(String.join(",", symbol.structFields())).append("} %structfieldtypes{\"");
      for (String fieldName : symbol.structFields()) {
        Symbol field = structParts.get(name + "." + fieldName);
        out.append(field == null ? "" : typeCode(field.type()));
      }
      out.append("\"} %structnfields{").append(symbol.structFields().size()).append('}');
    }
    int dot = name.lastIndexOf('.');
    Symbol parent = dot < 0 ? null : structParts.get(name.substring(0, dot));
    int field = parent == null ? -1 : parent.structFields().indexOf(name.substring(dot + 1));
    if (field >= 0) {
      out.append(" %mystruct{").append(name.substring(0, name.indexOf('.')));
      out.append("} %mystructfield{").append(field).append('}');
    }
  }

  private String typeCode(OslType type) {
    String code = type.base() == BaseType.CLOSURE ? "C" : type.base().keyword().substring(0, 1);
    if (type.base() == BaseType.STRUCT) {
      if (!structNames.contains(type.structName())) {
        structNames.add(type.structName());
      }
      code = "S" + (structNames.indexOf(type.structName()) + 1);
    }
    return type.isArray() ? code + "[" + type.arrayLength() + "]" : code;
  }

  /** Jumps count ops from the start of the file, so sections keep the order of their ops. */
  private void code() {
    Map<Integer, Symbol> initialized = new TreeMap<>();
    for (Symbol symbol : master.symbols()) {
      if (symbol.hasInitOps()) {
        initialized.put(symbol.init().begin(), symbol);
      }
    }
    for (Symbol symbol : initialized.values()) {
      section(symbol.name(), symbol.init());
    }
    section(OsoReader.MAIN, master.main());
    out.append("\tend\n");
  }

  private void section(String name, CodeRange range) {
    out.append("code ").append(name).append('\n');
    String file = "";
    int line = -1;
    for (Op op : master.ops().subList(range.begin(), range.end())) {
      out.append('\t').append(op.name()).append(op.name().length() < 8 ? "\t\t" : "\t");
      for (int arg : op.args()) {
        out.append(master.symbol(arg).name()).append(' ');
      }
      for (int jump : op.jumps()) {
        out.append(jump).append(' ');
      }
      out.append('\t');
      if (!op.file().equals(file)) {
        file = op.file();
        out.append("%filename{\"").append(Escapes.escape(ByteString.of(file))).append("\"} ");
      }
      if (op.line() != line) {
        line = op.line();
        out.append("%line{").append(line).append("} ");
      }
      if (op.argCount() > 0) {
        out.append("%argrw{\"").append(op.argrw()).append("\"}");
      }
      for (int i = 0; i < op.derivArgs().size(); i++) {
        out.append(i == 0 ? " %argderivs{" : ",").append(op.derivArgs().get(i));
      }
      out.append(op.derivArgs().isEmpty() ? "\n" : "}\n");
    }
  }
}
