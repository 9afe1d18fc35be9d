package dev.chiaro;

import dev.chiaro.internal.bytes.ByteString;

/** What a running shader printed, or a warning or an error that it raised. */
public final class Report {
  /** Where a report comes from. */
  public enum Kind {
    /** From {@code printf}. */
    PRINT,
    WARNING,
    /** From {@code error}, or a fault such as an index out of range. The shader carries on. */
    ERROR,
    /** From {@code fprintf}. */
    FILE
  }

  private final int point;
  private final Kind kind;

  final ByteString file;
  final ByteString text;

  Report(int point, Kind kind, ByteString file, ByteString text) {
    this.point = point;
    this.kind = kind;
    this.file = file;
    this.text = text;
  }

  /** The index in the host's arrays of the point that was being shaded. */
  public int point() {
    return point;
  }

  public Kind kind() {
    return kind;
  }

  /**
   * The file that the shader wants the text appended to; empty but for {@link Kind#FILE}. The
   * shader chose the name, and nothing has checked it.
   */
  public String file() {
    return file.toString();
  }

  /** The text, read as UTF-8. */
  public String text() {
    return text.toString();
  }

  /** The text as the shader has it, since OSL's strings are bytes in any encoding. */
  public byte[] bytes() {
    return text.toByteArray();
  }

  @Override
  public String toString() {
    return kind + " at point " + point + ": " + text();
  }
}
