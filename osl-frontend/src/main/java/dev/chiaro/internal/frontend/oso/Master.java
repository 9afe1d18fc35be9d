package dev.chiaro.internal.frontend.oso;

import java.util.ArrayList;
import java.util.List;

/**
 * A compiled shader. Every argument index is in range, jumps nest within their code range, and each
 * {@code break} and {@code continue} is inside a loop.
 *
 * @param kind {@code shader}, {@code surface}, {@code displacement}, {@code volume} or {@code
 *     light}
 * @param symbols the parameters in their declared order, then the other symbols
 * @param ops the init ops of the parameters and the main code; the file's closing {@code end} is
 *     not among them
 */
public record Master(
    String kind,
    String name,
    List<Metadata> metadata,
    List<Symbol> symbols,
    List<Op> ops,
    CodeRange main) {

  public Master {
    metadata = List.copyOf(metadata);
    symbols = List.copyOf(symbols);
    ops = List.copyOf(ops);
  }

  public Symbol symbol(int index) {
    return symbols.get(index);
  }

  /** Returns the index of the symbol called {@code symbolName}, or -1. */
  public int indexOf(String symbolName) {
    for (int i = 0; i < symbols.size(); i++) {
      if (symbols.get(i).name().equals(symbolName)) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the input and output parameters in order, each struct before its fields. */
  public List<Symbol> params() {
    List<Symbol> params = new ArrayList<>();
    for (Symbol symbol : symbols) {
      if (symbol.kind().isParam()) {
        params.add(symbol);
      }
    }
    return List.copyOf(params);
  }

  /** Whether indices are checked; the metadata {@code range_checking=0} turns that off. */
  public boolean rangeChecking() {
    return Metadata.flag(metadata, "range_checking", true);
  }
}
