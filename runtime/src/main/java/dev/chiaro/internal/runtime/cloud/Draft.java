package dev.chiaro.internal.runtime.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
final class Draft {
  private final Map<String, OslType> types = new TreeMap<>();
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
    Map<String, Map<String, Integer>> tables = new HashMap<>();
    StringBuilder text = new StringBuilder("PGEOMETRY V5\n");
    text.append("NPoints ").append(points.size()).append(" NPrims 0\n");
    text.append("NPointGroups 0 NPrimGroups 0\nNPointAttrib ").append(types.size());
    text.append(" NVertexAttrib 0 NPrimAttrib 0 NAttrib 0\n");
    text.append(types.isEmpty() ? "" : "PointAttrib\n");
    types.forEach((name, type) -> text.append(declaration(name, type, tables)).append('\n'));
    out.write(text.toString().getBytes(ISO_8859_1));
    for (WrittenPoint point : points) {
      StringJoiner values = new StringJoiner(" ", " (", ")").setEmptyValue("");
      types.forEach(
          (name, type) -> {
            Map<String, Integer> table = tables.getOrDefault(name, Map.of());
            for (Object value : point.values(name, type)) {
              values.add(String.valueOf(value instanceof String word ? table.get(word) : value));
            }
          });
      String line = point.x() + " " + point.y() + " " + point.z() + " 1" + values + "\n";
      out.write(line.getBytes(ISO_8859_1));
    }
    out.write("beginExtra\nendExtra\n".getBytes(ISO_8859_1));
  }

  private String declaration(String name, OslType type, Map<String, Map<String, Integer>> tables) {
    String start = (name.matches("[\\w:.]+") ? name : quoted(name)) + " ";
    if (!type.isString()) {
      return start + (type.isTriple() ? "3 vector 0 0 0" : "1 " + type + " 0");
    }
    Map<String, Integer> table = new LinkedHashMap<>();
    for (WrittenPoint point : points) {
      table.putIfAbsent(point.values(name, type).getFirst().toString(), table.size());
    }
    tables.put(name, table);
    StringJoiner words = new StringJoiner(" ").add("1 index " + table.size());
    table.keySet().forEach(word -> words.add(quoted(word)));
    return start + words;
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
