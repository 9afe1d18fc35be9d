package dev.chiaro;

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
  private final String file;
  private final String text;

  Report(int point, Kind kind, String file, String text) {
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
    return file;
  }

  public String text() {
    return text;
  }

  @Override
  public String toString() {
    return kind + " at point " + point + ": " + text;
  }
}
