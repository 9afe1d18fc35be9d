package dev.chiaro.internal.cli;

import dev.chiaro.DataType;
import dev.chiaro.Value;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns the compiler's values into those of the public API. */
public final class HostValues {
  private HostValues() {}

  public static Value of(OslType oslType, Values values) {
    DataType type = DataType.parse(oslType.toString());
    if (type.holdsInts()) {
      return Value.ofInts(type, IntStream.range(0, values.size()).map(values::intAt).toArray());
    }
    if (type.holdsStrings()) {
      String[] texts = new String[values.size()];
      Arrays.setAll(texts, i -> ByteStrings.decode(values.stringAt(i)));
      return Value.ofStrings(type, texts);
    }
    float[] floats = new float[values.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = values.floatAt(i);
    }
    return Value.ofFloats(type, floats);
  }
}
