package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.lowering.group.ShadeOp;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A compiled shader. It is immutable, and serves any number of layers, groups and systems. */
public final class Shader {
  final Master master;
  private final List<Diagnostic> warnings;

  Shader(Master master, List<Diagnostic> warnings) {
    this.master = master;
    this.warnings = warnings;
  }

  /**
   * Reads a {@code .oso} file of any {@code oslc}.
   *
   * @throws ShaderException if it is missing or malformed
   */
  public static Shader fromOso(Path file) {
    return new Shader(ShaderException.guardDeep(() -> OsoReader.read(file)), List.of());
  }

  /**
   * Reads the contents of a {@code .oso} file.
   *
   * @param fileName names it in diagnostics
   * @throws ShaderException if it is malformed
   */
  public static Shader fromOso(String fileName, byte[] contents) {
    SourceFile file = new SourceFile(fileName, ByteString.of(contents));
    return new Shader(ShaderException.guardDeep(() -> OsoReader.read(file)), List.of());
  }

  /** The contents of its {@code .oso} file. */
  public byte[] toOso() {
    return ShaderException.guardDeep(() -> OsoWriter.write(master, "")).toByteArray();
  }

  public String name() {
    return master.name();
  }

  /** The word that declares it: {@code shader}, {@code surface}, {@code displacement} and so on. */
  public String kind() {
    return master.kind();
  }

  /** Its metadata by name, in the order written. */
  public Map<String, Value> metadata() {
    return byName(master.metadata());
  }

  /** Its parameters in order. A struct is followed by its fields, named {@code struct.field}. */
  public List<Parameter> parameters() {
    return master.params().stream().map(Parameter::new).toList();
  }

  public Optional<Parameter> parameter(String name) {
    return parameters().stream().filter(parameter -> parameter.name().equals(name)).findFirst();
  }

  /** Whether running it can do more than set its parameters: print, say, or change a global. */
  public boolean hasEffects() {
    for (Op op : master.ops()) {
      for (int arg = 0; arg < op.argCount(); arg++) {
        if (op.writes(arg) && master.symbol(op.arg(arg)).kind() == SymbolKind.GLOBAL) {
          return true;
        }
      }
      if (ShadeOp.hasEffect(op)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The words that its code compares a string parameter with, and that one's default: a menu for
   * it.
   */
  public List<String> choices(Parameter parameter) {
    int index = master.indexOf(parameter.symbol.name());
    Set<String> words = new LinkedHashSet<>();
    for (Op op : master.ops()) {
      if ((op.name().equals("eq") || op.name().equals("neq")) && op.args().contains(index)) {
        for (int argument : op.args()) {
          Symbol operand = master.symbol(argument);
          boolean isFixed =
              operand.kind() == SymbolKind.CONST || (argument == index && !operand.hasInitOps());
          if (isFixed && operand.type().isString() && operand.values().size() == 1) {
            words.add(operand.values().stringAt(0).toString());
          }
        }
      }
    }
    words.remove("");
    return List.copyOf(words);
  }

  /** The warnings of the {@link OslCompiler} that made it; none if it was read or loaded. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  private static Map<String, Value> byName(List<Metadata> items) {
    Map<String, Value> values = new LinkedHashMap<>();
    for (Metadata item : items) {
      values.put(item.name(), new Value(item.type(), item.values()));
    }
    return Collections.unmodifiableMap(values);
  }

  /** Whether the other stands for the same compiled shader, and not merely for an equal one. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Comparing the code would be slow, and hashing it too.
  public boolean equals(Object other) {
    return other instanceof Shader that && master == that.master;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(master);
  }

  @Override
  public String toString() {
    return kind() + " " + name();
  }

  /** An input or an output of a shader. */
  public static final class Parameter {
    private final Symbol symbol;

    Parameter(Symbol symbol) {
      this.symbol = symbol;
    }

    public String name() {
      return symbol.name();
    }

    public DataType type() {
      return new DataType(symbol.type());
    }

    public boolean isOutput() {
      return symbol.kind() == SymbolKind.OUTPUT_PARAM;
    }

    /** Its default; empty for one that is computed at each point, a closure and a struct. */
    public Optional<Value> defaultValue() {
      return symbol.hasInitOps() || symbol.values().size() == 0
          ? Optional.empty()
          : Optional.of(new Value(symbol.type(), symbol.values()));
    }

    /** Its metadata by name, in the order written. */
    public Map<String, Value> metadata() {
      return byName(symbol.metadata());
    }

    @Override
    public String toString() {
      return (isOutput() ? "output " : "") + type() + " " + name();
    }
  }
}
