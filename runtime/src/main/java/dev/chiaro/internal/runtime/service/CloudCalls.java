package dev.chiaro.internal.runtime.service;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static java.util.Objects.requireNonNull;

import dev.chiaro.CloudSearch;
import dev.chiaro.DataType;
import dev.chiaro.Report;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.runtime.cloud.Attribute;
import dev.chiaro.internal.runtime.cloud.PointCloud;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.cloud.PointClouds.Opened;
import dev.chiaro.internal.runtime.cloud.WrittenPoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the point cloud services of {@link ServiceOp}. The renderer is asked before any file. */
final class CloudCalls implements Service {
  private static final int NAME = 0;
  private static final int PLACE = 1;
  private static final int NEIGHBOR_CELLS = 5;

  private final Extern extern;
  private final ServiceOp op;
  private final PointClouds clouds;
  private final HostPoints points;
  private final Journal journal;
  private final BuiltStrings strings;
  private final Map<Integer, OslType> types = new HashMap<>();

  CloudCalls(
      Extern extern, PointClouds clouds, HostPoints points, Journal journal, BuiltStrings strings) {
    this.extern = extern;
    op = ServiceOp.of(extern);
    this.clouds = clouds;
    this.points = points;
    this.journal = journal;
    this.strings = strings;
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    int results = extern.results().size();
    Arrays.fill(out, 0, results, 0);
    if (op == ServiceOp.CLOUD_SEARCH) {
      search(point, in, new Search(in, out, results));
    } else if (op == ServiceOp.CLOUD_GET) {
      get(point, in, out, results);
    } else {
      write(point, in, out, extern.parameters().size());
    }
  }

  /** Takes the neighbours of a search as its results. */
  private static final class Search implements CloudSearch {
    private final int[] in;
    private final int[] out;
    private final int results;

    Search(int[] in, int[] out, int results) {
      this.in = in;
      this.out = out;
      this.results = results;
    }

    @Override
    public float center(int axis) {
      return intBitsToFloat(in[2 + Objects.checkIndex(axis, 3)]);
    }

    @Override
    public float radius() {
      return intBitsToFloat(in[5]);
    }

    @Override
    public int limit() {
      return in[6];
    }

    @Override
    public void add(int index, float x, float y, float z) {
      float[] offset = {center(0) - x, center(1) - y, center(2) - z};
      int at = 1 + NEIGHBOR_CELLS * out[0];
      out[0] += out[0] < limit() ? 1 : 0;
      if (at < results && at < 1 + NEIGHBOR_CELLS * out[0]) {
        float distance =
            (float)
                Math.sqrt(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
        out[at] = index;
        out[at + 1] = floatToRawIntBits(distance);
        for (int axis = 0; axis < 3 && distance > 0; axis++) {
          out[at + 2 + axis] = floatToRawIntBits(offset[axis] / distance);
        }
      }
    }
  }

  private void search(int point, int[] in, Search search) {
    if (Strings.get(in[NAME]).isEmpty()
        || points.renderer.searchCloud(points.index(point), HostText.of(in[NAME]), search)) {
      return;
    }
    PointCloud cloud = open(point, in);
    float[] center = {search.center(0), search.center(1), search.center(2)};
    for (int index :
        cloud == null ? new int[0] : cloud.nearest(center, search.radius(), search.limit())) {
      PointCloud source = requireNonNull(cloud);
      search.add(
          index, source.position(index, 0), source.position(index, 1), source.position(index, 2));
    }
  }

  /** Returns false if the renderer does not have the first value that is asked for. */
  private boolean getFromRenderer(int point, int[] in, int[] out, int results) {
    DataType type = DataType.parse(HostText.of(in[3]));
    for (int i = 0; i < in[4] && 2 + out[1] + type.components() <= results; i++) {
      Value value =
          points.renderer.cloudAttribute(
              points.index(point), HostText.of(in[NAME]), HostText.of(in[2]), in[5 + i], type);
      if (value == null || !value.type().isEquivalent(type)) {
        out[1] = 0;
        return i > 0;
      }
      for (int component = 0; component < type.components(); component++) {
        out[2 + out[1]++] =
            type.holdsFloats()
                ? floatToRawIntBits(value.getFloat(component))
                : type.holdsInts()
                    ? value.getInt(component)
                    : strings.intern(value.getString(component));
      }
    }
    out[0] = out[1] > 0 ? 1 : 0;
    return out[1] > 0;
  }

  private void get(int point, int[] in, int[] out, int results) {
    int count = in[4];
    if (count <= 0) {
      out[0] = 1;
      return;
    }
    if (getFromRenderer(point, in, out, results)) {
      return;
    }
    PointCloud cloud = open(point, in);
    Attribute attribute = cloud == null ? null : attribute(point, in, cloud);
    if (cloud == null || attribute == null) {
      return;
    }
    int room = (results - 2) / attribute.width();
    if (count > room) {
      report(
          point,
          in,
          "has " + count + " values of \"" + Strings.get(in[2]) + "\", and " + room + " fit");
    }
    int cells = 0;
    for (int i = 0; i < Math.min(count, room); i++) {
      int index = in[5 + i];
      if (index < 0 || index >= cloud.size()) {
        report(point, in, "has no point " + index);
        return;
      }
      for (int component = 0; component < attribute.width(); component++) {
        out[2 + cells++] =
            attribute.type().base() == BaseType.STRING
                ? strings.intern(attribute.string(index, component))
                : attribute.bits(index, component);
      }
    }
    out[0] = 1;
    out[1] = cells;
  }

  private @Nullable Attribute attribute(int point, int[] in, PointCloud cloud) {
    ByteString name = Strings.get(in[2]);
    OslType wanted = type(in[3]);
    Attribute attribute = cloud.attribute(name);
    if (attribute == null) {
      report(point, in, "has no attribute \"" + name + "\"");
    } else if (!attribute.fits(wanted)) {
      report(point, in, "has \"" + name + "\" as " + attribute.type() + ", not as " + wanted);
      return null;
    }
    return attribute;
  }

  private void write(int point, int[] in, int[] out, int arguments) {
    String name = HostText.of(in[NAME]);
    if (name.isEmpty()) {
      return;
    }
    List<WrittenPoint.Field> fields = new ArrayList<>();
    for (int at = 5; at < arguments; at += 2 + fields.getLast().type().componentCount()) {
      OslType type = type(in[at + 1]);
      fields.add(new WrittenPoint.Field(Strings.get(in[at]), type, values(type, in, at + 2)));
    }
    float x = intBitsToFloat(in[2]);
    float y = intBitsToFloat(in[3]);
    float z = intBitsToFloat(in[4]);
    Map<String, Value> attributes =
        new LinkedHashMap<>(Map.of("position", Value.ofFloats(DataType.POINT, x, y, z)));
    fields.forEach(
        field ->
            attributes.put(
                field.name().toString(), Internals.get().value(field.type(), field.values())));
    if (points.renderer.writeCloud(points.index(point), name, attributes)) {
      out[0] = 1;
      return;
    }
    try {
      out[0] = clouds.write(name, new WrittenPoint(points.index(point), x, y, z, fields)) ? 1 : 0;
    } catch (IOException e) {
      report(point, in, "cannot be written: " + OutputFile.cause(e));
    }
  }

  private OslType type(int name) {
    return types.computeIfAbsent(name, _ -> requireNonNull(OslType.parse(HostText.of(name))));
  }

  private static Values values(OslType type, int[] in, int start) {
    if (type.isString()) {
      return new Values.Strings(List.of(Strings.get(in[start])));
    }
    if (type.isInt()) {
      return new Values.Ints(List.of(in[start]));
    }
    int end = start + type.componentCount();
    return new Values.Floats(
        Arrays.stream(in, start, end).mapToObj(Float::intBitsToFloat).toList());
  }

  private @Nullable PointCloud open(int point, int[] in) {
    return switch (clouds.open(HostText.of(in[NAME]))) {
      case Opened.Found(PointCloud cloud) -> cloud;
      case Opened.Failed(String cause) -> {
        report(point, in, "cannot be opened: " + cause);
        yield null;
      }
    };
  }

  private void report(int point, int[] in, String problem) {
    String subject = Strings.get(in[PLACE]) + ": point cloud \"" + Strings.get(in[NAME]) + "\" ";
    journal.add(point, Report.Kind.ERROR, ByteString.of(subject + problem));
  }
}
