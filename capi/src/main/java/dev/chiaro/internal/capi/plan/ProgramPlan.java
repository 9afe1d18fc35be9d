package dev.chiaro.internal.capi.plan;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.capi.Structs;
import dev.chiaro.internal.capi.boundary.Data;
import java.util.ArrayList;
import java.util.List;

/**
 * A program's code, and where its values lie. A <em>column</em> is a byte offset in the workspace,
 * from which on each lane has a word, or {@link #ABSENT}.
 *
 * @param start the offset in the code of {@code int start(workspace, count)}
 * @param resume that of {@code int resume(workspace)}
 * @param readsWindow whether Java must point the workspace at its texels before the first run
 * @param written the globals that are copied back
 * @param ci the column of the closure
 * @param common the id of the name of common space
 * @param reportsSpaces whether a space that the host does not know is an error
 * @param closures by the kind of their records
 */
@SuppressWarnings("ArrayRecordComponent") // It is only ever copied to C.
public record ProgramPlan(
    byte[] code,
    int start,
    int resume,
    int workspaceBytes,
    int lanes,
    boolean readsWindow,
    List<Integer> entryLayers,
    List<Move> inputs,
    List<Move> written,
    int ci,
    List<Columns> outputs,
    List<Word> uniforms,
    List<Site> sites,
    List<Literal> strings,
    int common,
    boolean reportsSpaces,
    List<ClosureStruct> closures) {
  public static final int ABSENT = -1;

  /** What a word of the workspace is to the host. A string or a closure takes eight bytes there. */
  public enum Content {
    HOLDS_NUMBERS,
    HOLDS_STRINGS,
    HOLDS_CLOSURES;

    static Content of(Data.Type type) {
      return switch (type.base()) {
        case STRING -> HOLDS_STRINGS;
        case CLOSURE -> HOLDS_CLOSURES;
        case INT, FLOAT, COLOR, POINT, VECTOR, NORMAL, MATRIX, STRUCT -> HOLDS_NUMBERS;
      };
    }

    int bytes() {
      return this == HOLDS_NUMBERS ? Integer.BYTES : Long.BYTES;
    }
  }

  /** A scalar of {@code chiaro_globals}, by its index. */
  public record Move(int scalar, int column) {}

  /** The components of an output, and then any derivatives. */
  public record Columns(Content content, List<Integer> columns) {}

  public record Word(int offset, int bits) {}

  /** A string in the code. An image's name gets a handle from the host. */
  public record Literal(int id, ByteString text, boolean namesImage) {}

  /** Who answers a site. */
  public enum Server {
    BY_JAVA,
    BY_TO_COMMON,
    BY_FROM_COMMON,
    BY_ATTRIBUTE,
    BY_USER_DATA,
    BY_TRACE,
    BY_TRACE_MESSAGE,
    BY_TEXTURE,
    BY_TEXTURE_3D,
    BY_ENVIRONMENT,
    BY_TEXTURE_INFO,
    BY_CLOUD_SEARCH,
    BY_CLOUD_GET,
    BY_CLOUD_WRITE,
    BY_NEXT_LAYER
  }

  /**
   * An argument of a service.
   *
   * @param column {@link #ABSENT} for a constant, which is in {@code bits}
   * @param varies false if only the first lane has it
   */
  public record Argument(int column, boolean varies, int bits) {}

  /** A type that a service's arguments name. */
  public record Shape(Data.Type type, Content content, int components) {
    static Shape of(Data.Type type) {
      return new Shape(type, Content.of(type), type.osl().componentCount());
    }
  }

  /**
   * One call of a service, with the arguments and results that {@code ServiceOp} lists.
   *
   * @param results the column of the first, which the others follow
   * @param hasDerivatives whether the code uses any derivative among the results
   */
  public record Site(
      Server server,
      int lanes,
      List<Argument> arguments,
      int results,
      int resultCount,
      boolean hasDerivatives,
      List<Shape> shapes) {}

  /** Where one cell of a closure's record goes in the host's struct. */
  public record Cell(Content content, int offset) {}

  public record ClosureStruct(
      int kind, int id, int size, int alignment, boolean hasHooks, List<Cell> cells) {
    public static ClosureStruct of(int kind, Structs.ClosureType type) {
      String subject = "closure '" + type.name() + "'";
      if (type.id() < 0 || type.size() < 0 || type.size() > 1 << 20) {
        throw new IllegalArgumentException(subject + " has a negative id or an impossible size");
      }
      if (type.alignment() < 0 || type.alignment() > 64 || Integer.bitCount(type.alignment()) > 1) {
        throw new IllegalArgumentException(subject + " cannot be aligned at " + type.alignment());
      }
      List<Cell> cells = new ArrayList<>();
      for (Structs.ClosureField field : type.fields()) {
        Shape shape = Shape.of(field.value().type());
        int bytes = shape.content.bytes();
        if (field.offset() < 0 || field.offset() + (long) bytes * shape.components > type.size()) {
          throw new IllegalArgumentException(subject + " has a field outside its struct");
        }
        for (int component = 0; component < shape.components; component++) {
          cells.add(new Cell(shape.content, field.offset() + bytes * component));
        }
      }
      return new ClosureStruct(
          kind, type.id(), type.size(), Math.max(16, type.alignment()), type.hasHooks(), cells);
    }
  }
}
