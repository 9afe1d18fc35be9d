package dev.chiaro.internal.runtime.service;

import dev.chiaro.DataType;
import dev.chiaro.Datum;
import dev.chiaro.DatumBatch;
import dev.chiaro.internal.ir.exec.LaneCall;
import dev.chiaro.internal.lowering.strings.BuiltStrings;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks a renderer's answers, and lays them out as the results of a call. */
final class DatumWriter implements Datum, DatumBatch {
  private final HostPoints points;
  private final BuiltStrings strings;
  private DataType type = DataType.INT;
  private int typeName;
  private int components = 1;
  private @Nullable LaneCall call;
  private int found;
  private int caller;

  /** The results of the caller that is being answered, and whether they are every caller's. */
  private int[] answer = {};

  private boolean isShared;

  /** Whether a result of this call has been set. Until then all are zero. */
  private boolean hasResults;

  DatumWriter(HostPoints points, BuiltStrings strings) {
    this.points = points;
    this.strings = strings;
  }

  /**
   * Points this at the results of a call.
   *
   * @param typeArgument the position of the argument that names the type, which is a constant
   * @param start the position of the result that says whether the datum was found
   */
  DatumWriter over(LaneCall current, int typeArgument, int start) {
    call = current;
    found = start;
    isShared = false;
    hasResults = false;
    if (typeName != current.argument(0, typeArgument)) {
      typeName = current.argument(0, typeArgument);
      type = DataType.parse(HostText.of(typeName));
      components = type.components();
      answer = new int[1 + (type.holdsFloats() ? 3 : 1) * components];
    }
    Arrays.fill(answer, 0);
    caller = 0;
    return this;
  }

  private LaneCall call() {
    return Objects.requireNonNull(call);
  }

  @Override
  public int count() {
    return isShared ? 0 : call().count();
  }

  @Override
  public int point(int i) {
    return points.index(call().point(Objects.checkIndex(i, call().count())));
  }

  @Override
  public Datum datum(int i) {
    turnTo(Objects.checkIndex(i, call().count()));
    return this;
  }

  private void turnTo(int i) {
    if (!isShared && answer[0] != 0 && i != caller) {
      Arrays.fill(answer, 0);
    }
    caller = i;
  }

  @Override
  public void holdsForAll() {
    // Results before the datum, such as whether a ray hit, differ by point, so they are never
    // shared.
    isShared = call().isUniform() && found == 0;
  }

  /** Gives a shared answer to all callers, and returns whether there is one. */
  boolean share() {
    for (int i = 0; isShared && hasResults && i < call().count(); i++) {
      for (int scalar = 0; scalar < answer.length; scalar++) {
        call().result(i, found + scalar, answer[scalar]);
      }
    }
    return isShared;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public float time() {
    return points.time(call().point(caller));
  }

  @Override
  public void setInt(int component, int value) {
    put(checked(component, type.holdsInts(), "ints"), value);
  }

  @Override
  public void setFloat(int component, float value) {
    put(checked(component, type.holdsFloats(), "floats"), Float.floatToRawIntBits(value));
  }

  @Override
  public void setFloat(int component, float value, float dx, float dy) {
    setFloat(component, value);
    put(component + components, Float.floatToRawIntBits(dx));
    put(component + 2 * components, Float.floatToRawIntBits(dy));
  }

  @Override
  public void setString(int component, String value) {
    put(checked(component, type.holdsStrings(), "strings"), strings.intern(value));
  }

  private int checked(int component, boolean holds, String kind) {
    if (!holds) {
      throw new IllegalStateException("the shader wants a " + type + ", which holds no " + kind);
    }
    return Objects.checkIndex(component, components);
  }

  private void put(int scalar, int bits) {
    hasResults = true;
    answer[0] = 1;
    answer[1 + scalar] = bits;
    call().result(caller, found, 1);
    call().result(caller, found + 1 + scalar, bits);
  }
}
