package dev.chiaro.internal.lowering.strings;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Cursor;
import java.util.ArrayList;
import java.util.List;

/** OSL's {@code getchar}, {@code substr} and {@code split}. */
public final class Substrings {
  private Substrings() {}

  /** The byte as a signed number, or 0 outside the string. */
  public static int getchar(ByteString text, int index) {
    return index >= 0 && index < text.length() ? (byte) text.at(index) : 0;
  }

  /** A negative start counts from the end, and the range is clamped to the string. */
  public static ByteString substr(ByteString text, int start, int length) {
    int from = Math.clamp(start < 0 ? start + text.length() : start, 0, text.length());
    return text.substring(from, from + Math.clamp(length, 0, text.length() - from));
  }

  /**
   * Cuts at each separator, or at each run of white space if it is empty. The last of {@code limit}
   * pieces holds all the rest.
   */
  public static List<ByteString> split(ByteString text, ByteString separator, int limit) {
    List<ByteString> pieces = new ArrayList<>();
    if (separator.isEmpty()) {
      Cursor cursor = new Cursor(text);
      while (pieces.size() < limit && !cursor.atEnd()) {
        boolean last = pieces.size() == limit - 1;
        pieces.add(cursor.takeWhile(c -> last || !Cursor.isSpace(c)));
      }
      return pieces;
    }
    for (int from = 0; !text.isEmpty() && pieces.size() < limit && from <= text.length(); ) {
      int found = pieces.size() == limit - 1 ? -1 : text.latin1().indexOf(separator.latin1(), from);
      int to = found < 0 ? text.length() : found;
      pieces.add(text.substring(from, to));
      from = to + separator.length();
    }
    return pieces;
  }
}
