package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A file's text, with the protocol's positions: lines from 0, and columns in UTF-16 units. */
record Text(String uri, SourceFile source) {
  int offset(Position position) {
    if (position.getLine() >= source.lineOf(source.bytes().length())) {
      return source.bytes().length();
    }
    int line = Math.max(0, position.getLine()) + 1;
    String characters = source.line(line);
    String before =
        characters.substring(0, Math.clamp(position.getCharacter(), 0, characters.length()));
    return source.lineStart(line) + ByteString.of(before).length();
  }

  Position position(int offset) {
    int line = source.lineOf(offset);
    return new Position(line - 1, source.text(source.lineStart(line), offset).length());
  }

  Range range(int start, int end) {
    return new Range(position(start), position(end));
  }

  Location location(Span span) {
    return new Location(uri, range(span));
  }

  Range range(Span span) {
    return range(span.start(), span.end());
  }
}
