package dev.chiaro.internal.runtime.cloud;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the points of Houdini's classic text format, and ignores its primitives and groups. */
final class GeoReader {
  private static final int MAX_WIDTH = 1024;

  private final SourceFile file;
  private final Cursor in;
  private final Map<ByteString, Attribute> attributes = new HashMap<>();
  private final List<Attribute> columns = new ArrayList<>();

  private GeoReader(SourceFile file) {
    this.file = file;
    in = new Cursor(file.bytes());
  }

  /** Throws a {@link DiagnosticException} that names the line, if the text is malformed. */
  static PointCloud read(SourceFile file) {
    return new GeoReader(file).cloud();
  }

  private PointCloud cloud() {
    expect("PGEOMETRY");
    word();
    int size = count("NPoints");
    count("NPrims");
    count("NPointGroups");
    count("NPrimGroups");
    int declared = count("NPointAttrib");
    count("NVertexAttrib");
    count("NPrimAttrib");
    count("NAttrib");
    if (declared > 0) {
      expect("PointAttrib");
    }
    for (int i = 0; i < declared; i++) {
      declaration();
    }
    Attribute positions = new Attribute(OslType.POINT);
    attributes.put(Attribute.POSITION, positions);
    for (int point = 0; point < size; point++) {
      for (int axis = 0; axis < 3; axis++) {
        positions.set(point, axis, value(BaseType.FLOAT));
      }
      value(BaseType.FLOAT);
      if (declared > 0) {
        values(point);
      }
    }
    return new PointCloud(size, attributes);
  }

  private void declaration() {
    ByteString name = word();
    int width = value(BaseType.INT);
    if (width < 1 || width > MAX_WIDTH) {
      throw error("an attribute has 1 to " + MAX_WIDTH + " values, not " + width);
    }
    String kind = word().toString();
    OslType type =
        switch (kind) {
          case "int" -> OslType.INT;
          case "float", "vector" -> OslType.FLOAT;
          case "index" -> OslType.STRING;
          default -> throw error("no attribute has the type '" + kind + "'");
        };
    Attribute attribute = new Attribute(width == 1 ? type : type.arrayOf(width));
    for (int i = type.isString() ? value(BaseType.INT) : width; i > 0; i--) {
      if (type.isString()) {
        attribute.strings().add(word());
      } else {
        value(type.base());
      }
    }
    attributes.put(name, attribute);
    columns.add(attribute);
  }

  private void values(int point) {
    expect("(");
    for (Attribute column : columns) {
      for (int i = 0; i < column.width(); i++) {
        column.set(point, i, value(column.type().base()));
      }
    }
    expect(")");
  }

  private int count(String keyword) {
    expect(keyword);
    int count = value(BaseType.INT);
    if (count < 0) {
      throw error(keyword + " cannot be negative");
    }
    return count;
  }

  private int value(BaseType type) {
    if (type == BaseType.FLOAT) {
      Float number = in.takeFloat();
      if (number != null) {
        return Float.floatToIntBits(number);
      }
    } else {
      Integer number = in.takeInt();
      if (number != null) {
        return number;
      }
    }
    throw error("expected a number");
  }

  private ByteString word() {
    ByteString quoted = in.takeQuoted();
    if (quoted != null) {
      return ByteString.ofLatin1(quoted.latin1().replaceAll("(?s)\\\\(.)", "$1"));
    }
    if (in.atEnd()) {
      throw error("the file ends too early");
    }
    return in.takeWhile(c -> !Cursor.isSpace(c));
  }

  private void expect(String text) {
    if (!in.take(text)) {
      throw error("expected '" + text + "'");
    }
  }

  private DiagnosticException error(String cause) {
    return new DiagnosticException(file.name() + ":" + file.lineOf(in.position()) + ": " + cause);
  }
}
