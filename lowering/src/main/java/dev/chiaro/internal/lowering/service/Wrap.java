package dev.chiaro.internal.lowering.service;

import java.util.stream.Stream;

/** What a look-up finds beyond an image's edge. */
public enum Wrap {
  /** What the file asks for, or else black. Unknown names mean this too. */
  DEFAULT("default", 0),
  BLACK("black", 1),
  CLAMP("clamp", 2),
  PERIODIC("periodic", 3),
  PERIODIC_POW2("periodic_pow2", 3),
  MIRROR("mirror", 4),
  /** Periodic, for an image whose first and last columns are the same. */
  SHARED_BORDER("periodic_sharedborder", 5);

  private final String word;
  private final int code;

  Wrap(String word, int code) {
    this.word = word;
    this.code = code;
  }

  public static Wrap named(String word) {
    return Stream.of(values()).filter(wrap -> wrap.word.equals(word)).findAny().orElse(DEFAULT);
  }

  String word() {
    return word;
  }

  /** The number by which the library's filters know it. */
  public int code() {
    return code;
  }
}
