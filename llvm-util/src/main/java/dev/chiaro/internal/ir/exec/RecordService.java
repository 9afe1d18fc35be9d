package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Type;
import java.nio.IntBuffer;
import java.util.List;

/**
 * A service that appends a record of its arguments to a buffer, and gives the index at which it
 * starts. Machine code does that by itself, and calls on the service only for more room.
 *
 * <p>The first argument is a constant, the record's kind. The record starts with a {@linkplain
 * #header header}, and its other arguments follow a <em>stride</em> apart, so that the records of a
 * vector's lanes can be interleaved.
 */
public interface RecordService extends Service {
  /** The buffer's own cells: the index of its first free cell, and of the first that it lacks. */
  int TOP = 0;

  int LIMIT = 1;

  static Extern extern(List<Type.Scalar> parameters) {
    return new Extern(
        "record." + parameters, Extern.Effect.POINT, parameters, List.of(Type.Scalar.INT));
  }

  static boolean isAppend(Extern extern) {
    return extern.name().startsWith("record.");
  }

  static int header(int kind, int stride) {
    return kind << Byte.SIZE | stride;
  }

  static int kind(int header) {
    return header >> Byte.SIZE;
  }

  static int stride(int header) {
    return header & 0xff;
  }

  /** The buffer, which is direct, with room for so many more cells. It may be a new one. */
  IntBuffer reserve(int cells);
}
