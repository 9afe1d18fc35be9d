package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A file's text, with the protocol's positions: lines from 0, and columns in UTF-16 units. */
record Text(String uri, SourceFile source) {
  int offset(Position position) {
    if (position.getLine() >= source.lineOf(source.text().length())) {
      return source.text().length();
    }
    int line = Math.max(0, position.getLine()) + 1;
    String characters = slice(source.lineStart(line), source.lineEnd(line));
    String before =
        characters.substring(0, Math.clamp(position.getCharacter(), 0, characters.length()));
    return source.lineStart(line) + ByteStrings.encode(before).length();
  }

  Position position(int offset) {
    int line = source.lineOf(offset);
    return new Position(line - 1, slice(source.lineStart(line), offset).length());
  }

  Range range(int start, int end) {
    return new Range(position(start), position(end));
  }

  Range range(Span span) {
    return range(span.start(), span.end());
  }

  private String slice(int start, int end) {
    return ByteStrings.decode(source.text().substring(start, end));
  }
}
