package dev.chiaro.internal.runtime.cloud;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.Collections;
import java.util.List;

/**
 * What one call of {@code pointcloud_write} gives.
 *
 * @param order the index of the shaded point, by which a file's points are sorted
 */
public record WrittenPoint(int order, float x, float y, float z, List<Field> fields) {
  /** An int, float, triple or string. */
  public record Field(ByteString name, OslType type, Values values) {}

  /** The components of a field, which are zero if this point has none of that name and type. */
  List<?> values(ByteString name, OslType type) {
    for (Field field : fields) {
      if (field.name.equals(name) && field.type.equivalent(type)) {
        return field.values.list();
      }
    }
    return Collections.nCopies(type.componentCount(), type.isString() ? ByteString.EMPTY : 0);
  }

  /** About how much memory the point takes. */
  long bytes() {
    long bytes = 64;
    for (Field field : fields) {
      bytes += 128 + (field.type.isString() ? field.values.stringAt(0).length() : 0);
    }
    return bytes;
  }
}
