package dev.chiaro.internal.tools.probe;

/** A line of source. The file is text, as the compiler was given it. */
record SourceLine(String file, int line) {
  @Override
  public String toString() {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }
}
