package dev.chiaro.internal.ir;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The type of a value or the layout of memory. {@code toString} gives the text form. */
public sealed interface Type {
  /** How many scalars or wide values memory of this type holds, laid end to end. */
  default int cells() {
    return 1;
  }

  /** The type of one cell of memory of this type. */
  default Type cell(int index) {
    return this;
  }

  /** Every scalar is 32 raw bits at run time: a bool is 0 or 1, a string its interned id. */
  enum Scalar implements Type {
    BOOL("i1"),
    INT("i32"),
    FLOAT("float"),
    STRING("str");

    private final String text;

    Scalar(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** One scalar for each lane of a batch. */
  record Wide(Scalar element, int lanes) implements Type {
    public static final int MOST_LANES = 4096;

    @Override
    public String toString() {
      return "<" + lanes + " x " + element + ">";
    }
  }

  /** A set of lanes, one bit each. It governs accesses; a wide bool is data. */
  record Mask(int lanes) implements Type {
    @Override
    public String toString() {
      return "mask<" + lanes + ">";
    }
  }

  /** A layout with members, which a GEP selects. Aggregates live in memory only. */
  sealed interface Aggregate extends Type {
    int length();

    Type member(int index);

    /** The cell at which a member starts. */
    int offset(int index);
  }

  record Array(Type element, int length) implements Aggregate {
    @Override
    public int cells() {
      return length * element.cells();
    }

    @Override
    public Type cell(int index) {
      return element.cell(index % element.cells());
    }

    @Override
    public Type member(int index) {
      return element;
    }

    @Override
    public int offset(int index) {
      return index * element.cells();
    }

    @Override
    public String toString() {
      return "[" + length + " x " + element + "]";
    }
  }

  record Struct(List<Type> fields) implements Aggregate {
    @Override
    public int length() {
      return fields.size();
    }

    @Override
    public int cells() {
      return offset(fields.size());
    }

    @Override
    public Type cell(int index) {
      int field = 0;
      int rest = index;
      while (rest >= fields.get(field).cells()) {
        rest -= fields.get(field++).cells();
      }
      return fields.get(field).cell(rest);
    }

    @Override
    public Type member(int index) {
      return fields.get(index);
    }

    @Override
    public int offset(int index) {
      int offset = 0;
      for (Type field : fields.subList(0, index)) {
        offset += field.cells();
      }
      return offset;
    }

    @Override
    public String toString() {
      return fields.stream().map(Type::toString).collect(Collectors.joining(", ", "{", "}"));
    }
  }

  /**
   * An address. {@code pointee} is present in typed mode only, and only to be printed and verified:
   * no pass or back end may read it.
   */
  record Pointer(Space space, @Nullable Type pointee) implements Type {
    @Override
    public String toString() {
      return pointee == null ? "ptr(" + space + ")" : "ptr(" + space + ", " + pointee + ")";
    }
  }

  /** The scalar that each lane of a scalar, wide or mask value holds. */
  static Scalar scalarOf(Type type) {
    if (type instanceof Scalar scalar) {
      return scalar;
    }
    if (type instanceof Wide wide) {
      return wide.element();
    }
    if (type instanceof Mask) {
      return Scalar.BOOL;
    }
    throw new IllegalArgumentException(type + " has no lanes");
  }
}
