package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.text;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;
import static java.util.Objects.requireNonNull;

import dev.chiaro.Report;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.frontend.lower.service.ServiceOp;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The point cloud services of {@link ServiceOp}, for one thread. */
final class CloudCalls {
  private static final int NAME = 0;
  private static final int PLACE = 1;
  private static final int NEIGHBOR_CELLS = 5;

  private final PointClouds clouds;
  private final Journal journal;
  private final BuiltStrings strings;
  private final Map<Integer, OslType> types = new HashMap<>();
  private int firstPoint;

  CloudCalls(PointClouds clouds, Journal journal, BuiltStrings strings) {
    this.clouds = clouds;
    this.journal = journal;
    this.strings = strings;
  }

  void beginBatch(int first) {
    firstPoint = first;
  }

  void search(int point, int[] in, int[] out, int results) {
    Arrays.fill(out, 0, results, 0);
    PointCloud cloud = text(in[NAME]).isEmpty() ? null : open(point, in);
    if (cloud == null) {
      return;
    }
    float[] center = {intBitsToFloat(in[2]), intBitsToFloat(in[3]), intBitsToFloat(in[4])};
    int[] found = cloud.nearest(center, intBitsToFloat(in[5]), in[6]);
    out[0] = found.length;
    for (int i = 0, at = 1; i < found.length && at < results; i++, at += NEIGHBOR_CELLS) {
      float distance = (float) Math.sqrt(cloud.squaredDistance(found[i], center));
      out[at] = found[i];
      out[at + 1] = floatToRawIntBits(distance);
      for (int axis = 0; axis < 3 && distance > 0; axis++) {
        out[at + 2 + axis] = floatToRawIntBits(cloud.offset(found[i], center, axis) / distance);
      }
    }
  }

  void get(int point, int[] in, int[] out, int results) {
    Arrays.fill(out, 0, results, 0);
    int count = in[4];
    if (count <= 0) {
      out[0] = 1;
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
          point, in, "has " + count + " values of \"" + text(in[2]) + "\", and " + room + " fit");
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
    String name = text(in[2]);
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

  void write(int point, int[] in, int[] out, int arguments) {
    out[0] = 0;
    String name = text(in[NAME]);
    if (name.isEmpty()) {
      return;
    }
    List<WrittenPoint.Field> fields = new ArrayList<>();
    for (int at = 5; at < arguments; at += 2 + fields.getLast().type().componentCount()) {
      OslType type = type(in[at + 1]);
      fields.add(new WrittenPoint.Field(text(in[at]), type, values(type, in, at + 2)));
    }
    float x = intBitsToFloat(in[2]);
    float y = intBitsToFloat(in[3]);
    float z = intBitsToFloat(in[4]);
    try {
      out[0] = clouds.write(name, new WrittenPoint(firstPoint + point, x, y, z, fields)) ? 1 : 0;
    } catch (IOException e) {
      report(point, in, "cannot be written: " + ByteStrings.encode(OutputFile.cause(e)));
    }
  }

  private OslType type(int name) {
    return types.computeIfAbsent(name, _ -> requireNonNull(OslType.parse(text(name))));
  }

  private static Values values(OslType type, int[] in, int start) {
    if (type.isString()) {
      return new Values.Strings(List.of(text(in[start])));
    }
    if (type.isInt()) {
      return new Values.Ints(List.of(in[start]));
    }
    int end = start + type.componentCount();
    return new Values.Floats(
        Arrays.stream(in, start, end).mapToObj(Float::intBitsToFloat).toList());
  }

  private @Nullable PointCloud open(int point, int[] in) {
    return switch (clouds.open(text(in[NAME]))) {
      case Opened.Found(PointCloud cloud) -> cloud;
      case Opened.Failed(String cause) -> {
        report(point, in, "cannot be opened: " + ByteStrings.encode(cause));
        yield null;
      }
    };
  }

  private void report(int point, int[] in, String problem) {
    String subject = text(in[PLACE]) + ": point cloud \"" + text(in[NAME]) + "\" ";
    journal.add(point, Report.Kind.ERROR, subject + problem);
  }
}
