package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.frontend.oso.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a serialized group. Statements end with a semicolon or a comma:
 *
 * <pre>
 * param color tint 1 0.5 0 [[int interactive=1]];
 * shader marble stone;
 * connect stone.Cout blend.A;
 * </pre>
 */
public final class GroupReader {
  public static final int MAX_MEBIBYTES = 64;

  private final SourceFile file;
  private final ShaderLoader loader;
  private final GroupBuilder group;
  private final Cursor text;
  private final List<Parameter> pending = new ArrayList<>();
  private int statement;
  private long valueCount;

  private GroupReader(SourceFile file, ShaderLoader loader, GroupBuilder group) {
    this.file = file;
    this.loader = loader;
    this.group = group;
    text = new Cursor(file.bytes());
  }

  public static SourceFile load(Path path) {
    return SourceFile.read(path, MAX_MEBIBYTES);
  }

  /**
   * Adds the text's layers and connections to a group.
   *
   * @throws DiagnosticException at the first mistake, with its place
   */
  public static void read(SourceFile file, ShaderLoader loader, GroupBuilder group) {
    new GroupReader(file, loader, group).statements();
  }

  private void statements() {
    while (!text.atEnd()) {
      if (!text.take(";") && !text.take(",")) {
        statement = text.position();
        try {
          statement();
        } catch (DiagnosticException e) {
          Problem first = e.diagnostics().getFirst();
          throw first.span() == null ? errorAt(statement, first.message()) : e;
        }
      }
    }
    if (!pending.isEmpty()) {
      throw errorAt(statement, "no shader follows this parameter");
    }
  }

  private void statement() {
    String keyword = identifier();
    switch (keyword) {
      case "shader" -> {
        String shader = required(word().toString(), "a shader's name");
        group.addLayer(loader.load(shader), word(), pending);
        pending.clear();
      }
      case "connect" -> {
        Port from = port();
        Port to = port();
        group.connect(from.layer, from.parameter, to.layer, to.parameter);
      }
      case "param" -> parameter(identifier(), "a type");
      default -> parameter(keyword, "'param', 'shader' or 'connect'");
    }
  }

  private record Port(ByteString layer, String parameter) {}

  private Port port() {
    int start = text.skipSpace();
    ByteString path = word();
    int dot = group.layerEnd(path) >= 0 ? group.layerEnd(path) : path.latin1().indexOf('.');
    if (dot < 0 || dot == path.length() - 1) {
      throw errorAt(
          start + path.length(), "expected " + (dot < 0 ? "'layer.parameter'" : "a parameter"));
    }
    return new Port(path.substring(0, dot), path.substring(dot + 1).toString());
  }

  private void parameter(String base, String expected) {
    String suffix = "";
    if (text.take("[")) {
      suffix = "[" + identifier() + "]";
      expect("]", "']'");
    }
    OslType type = OslType.parse(base + suffix);
    if (type == null || type.base().components() == 0) {
      throw new DiagnosticException(
          suffix.isEmpty() ? "expected " + expected : "'" + base + suffix + "' is not a type");
    }
    String name =
        required(
            text.takeWhile(c -> c == '.' || isInIdentifier(c)).toString(), "a parameter's name");
    Values values = ValueLists.read(text, type, "");
    valueCount += Math.max(values.size(), type.componentCount());
    if (valueCount > OsoReader.MAX_VALUES) {
      throw new DiagnosticException("the group's values pass the limit of " + OsoReader.MAX_VALUES);
    }
    Parameter parameter = Parameter.padded(name, type, values);
    while (text.take("[[")) {
      do {
        parameter = hint(parameter);
      } while (text.take(","));
      expect("]]", "']]'");
    }
    if (!text.atEnd() && !text.take(",")) {
      expect(";", "';' after the value of this " + type);
    }
    pending.add(parameter);
  }

  private Parameter hint(Parameter parameter) {
    expect("int", "a hint such as 'int interactive=1'");
    int start = text.skipSpace();
    String name = identifier();
    Integer value = text.take("=") ? text.takeInt() : null;
    if (value == null) {
      throw errorAt(text.position(), "expected '=' and an int");
    }
    return switch (name) {
      case "lockgeom" -> parameter.withFlags(value == 0, parameter.interactive());
      case "interpolated" -> parameter.withFlags(value != 0, parameter.interactive());
      case "interactive" -> parameter.withFlags(parameter.interpolated(), value != 0);
      default -> throw errorAt(start, "no hint is called '" + name + "'");
    };
  }

  private String identifier() {
    return text.takeWhile(GroupReader::isInIdentifier).toString();
  }

  /** A name that holds white space, a comma or a semicolon stands in quotes. */
  private ByteString word() {
    ByteString quoted = text.takeQuoted();
    return quoted != null ? Escapes.unescape(quoted) : text.takeWhile(GroupReader::isInWord);
  }

  /** No shader has a name outside ASCII, but one is read whole so that the warning can quote it. */
  private static boolean isInIdentifier(int c) {
    return c == '_' || c >= 0x80 || Character.isLetterOrDigit(c);
  }

  static boolean isInWord(int c) {
    return c != ';' && c != ',' && !Cursor.isSpace(c);
  }

  private String required(String found, String what) {
    if (found.isEmpty()) {
      throw errorAt(text.position(), "expected " + what);
    }
    return found;
  }

  private void expect(String wanted, String what) {
    required(text.take(wanted) ? wanted : "", what);
  }

  private DiagnosticException errorAt(int offset, String message) {
    return new DiagnosticException(new Span(file, offset, offset), message);
  }
}
