package dev.chiaro.internal.runtime.service;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.DatumBatch;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import java.util.Arrays;
import java.util.Objects;

/** Checks a renderer's answer, and lays it out as the results of a call. */
abstract sealed class DatumWriter implements Datum {
  private final BuiltStrings strings;
  private DataType type = DataType.INT;
  private int components = 1;

  DatumWriter(BuiltStrings strings) {
    this.strings = strings;
  }

  /** Sets the type, and returns how many results a datum of it has, counting "found". */
  final int expect(DataType wanted) {
    type = wanted;
    components = wanted.components();
    return 1 + components * (wanted.holdsFloats() ? 3 : 1);
  }

  /** Stores one scalar of the datum, and marks it found. */
  abstract void putInt(int scalar, int value);

  abstract void putFloat(int scalar, float value);

  @Override
  public final DataType type() {
    return type;
  }

  @Override
  public final void setInt(int component, int value) {
    putInt(checked(component, type.holdsInts(), "ints"), value);
  }

  @Override
  public final void setFloat(int component, float value) {
    putFloat(checked(component, type.holdsFloats(), "floats"), value);
  }

  @Override
  public final void setFloat(int component, float value, float dx, float dy) {
    setFloat(component, value);
    putFloat(component + components, dx);
    putFloat(component + 2 * components, dy);
  }

  @Override
  public final void setString(int component, String value) {
    putInt(
        checked(component, type.holdsStrings(), "strings"),
        strings.intern(ByteStrings.encode(value)));
  }

  private int checked(int component, boolean holds, String kind) {
    if (!holds) {
      throw new IllegalStateException("the shader wants a " + type + ", which holds no " + kind);
    }
    return Objects.checkIndex(component, components);
  }

  /** The answer for one point. */
  static final class Single extends DatumWriter {
    private int[] bits = {};
    private int found;

    Single(BuiltStrings strings) {
      super(strings);
    }

    /** Clears the results of a call from {@code start} on, and points this at them. */
    Datum over(DataType wanted, int[] results, int start) {
      bits = results;
      found = start;
      Arrays.fill(results, start, start + expect(wanted), 0);
      return this;
    }

    @Override
    void putInt(int scalar, int value) {
      bits[found] = 1;
      bits[found + 1 + scalar] = value;
    }

    @Override
    void putFloat(int scalar, float value) {
      putInt(scalar, Float.floatToRawIntBits(value));
    }
  }

  /** The answers for several points, written straight into a wide back end's columns. */
  static final class Wide extends DatumWriter implements DatumBatch {
    private float[][] floats = {};
    private int[][] ints = {};
    private int[] lanes = {};
    private int count;
    private int firstPoint;
    private int lane;

    Wide(BuiltStrings strings) {
      super(strings);
    }

    /** Points this at results that are zero. */
    DatumBatch over(
        DataType wanted, int first, int[] asking, int askers, float[][] toFloats, int[][] toInts) {
      expect(wanted);
      firstPoint = first;
      lanes = asking;
      count = askers;
      floats = toFloats;
      ints = toInts;
      return this;
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public int point(int i) {
      return firstPoint + lanes[Objects.checkIndex(i, count)];
    }

    @Override
    public Datum datum(int i) {
      lane = lanes[Objects.checkIndex(i, count)];
      return this;
    }

    @Override
    void putInt(int scalar, int value) {
      ints[0][lane] = -1;
      ints[1 + scalar][lane] = value;
    }

    @Override
    void putFloat(int scalar, float value) {
      ints[0][lane] = -1;
      floats[1 + scalar][lane] = value;
    }
  }
}
