package dev.chiaro.internal.frontend.oso;

/** Where a symbol lives. */
public enum SymbolKind {
  PARAM("param"),
  OUTPUT_PARAM("oparam"),
  GLOBAL("global"),
  LOCAL("local"),
  TEMP("temp"),
  CONST("const");

  private final String keyword;

  SymbolKind(String keyword) {
    this.keyword = keyword;
  }

  /** Returns the spelling in {@code .oso} files. */
  public String keyword() {
    return keyword;
  }

  /** Whether this is an input or an output parameter. */
  public boolean isParam() {
    return this == PARAM || this == OUTPUT_PARAM;
  }
}
