package dev.chiaro.internal.runtime.cloud;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.OslType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The points written to one cloud so far, and their text in the format of {@link GeoReader}. */
final class UnsavedCloud {
  private final Map<ByteString, OslType> types = new TreeMap<>();
  private final List<WrittenPoint> points = new ArrayList<>();

  /** Returns whether each value has the type that its name had before. Others are not saved. */
  boolean add(WrittenPoint point) {
    points.add(point);
    boolean agrees = true;
    for (WrittenPoint.Field field : point.fields()) {
      agrees &= types.computeIfAbsent(field.name(), _ -> field.type()).equivalent(field.type());
    }
    return agrees;
  }

  void writeTo(OutputStream out) throws IOException {
    points.sort(Comparator.comparingInt(WrittenPoint::order));
    Map<ByteString, Map<ByteString, Integer>> tables = new HashMap<>();
    ByteString.Builder text = new ByteString.Builder().append("PGEOMETRY V5\n");
    text.append("NPoints ").append(points.size()).append(" NPrims 0\n");
    text.append("NPointGroups 0 NPrimGroups 0\nNPointAttrib ").append(types.size());
    text.append(" NVertexAttrib 0 NPrimAttrib 0 NAttrib 0\n");
    text.append(types.isEmpty() ? "" : "PointAttrib\n");
    types.forEach((name, type) -> text.append(declaration(name, type, tables)).append('\n'));
    out.write(text.build().toByteArray());
    for (WrittenPoint point : points) {
      StringJoiner values = new StringJoiner(" ", " (", ")").setEmptyValue("");
      types.forEach(
          (name, type) -> {
            Map<ByteString, Integer> table = tables.getOrDefault(name, Map.of());
            for (Object value : point.values(name, type)) {
              values.add(
                  String.valueOf(value instanceof ByteString word ? table.get(word) : value));
            }
          });
      String line = point.x() + " " + point.y() + " " + point.z() + " 1" + values + "\n";
      out.write(line.getBytes(US_ASCII));
    }
    out.write("beginExtra\nendExtra\n".getBytes(US_ASCII));
  }

  private ByteString declaration(
      ByteString name, OslType type, Map<ByteString, Map<ByteString, Integer>> tables) {
    ByteString.Builder line = new ByteString.Builder();
    line.append(name.latin1().matches("[\\w:.]+") ? name : quoted(name));
    if (!type.isString()) {
      return line.append(type.isTriple() ? " 3 vector 0 0 0" : " 1 " + type + " 0").build();
    }
    Map<ByteString, Integer> table = new LinkedHashMap<>();
    for (WrittenPoint point : points) {
      table.putIfAbsent((ByteString) point.values(name, type).getFirst(), table.size());
    }
    tables.put(name, table);
    line.append(" 1 index ").append(table.size());
    table.keySet().forEach(word -> line.append(' ').append(quoted(word)));
    return line.build();
  }

  private static ByteString quoted(ByteString word) {
    return ByteString.ofLatin1(
        '"' + word.latin1().replace("\\", "\\\\").replace("\"", "\\\"") + '"');
  }
}
