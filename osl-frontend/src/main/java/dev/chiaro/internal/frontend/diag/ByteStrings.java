package dev.chiaro.internal.frontend.diag;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * OSL strings are bytes. A <em>byte string</em> is a Java string with one char per byte; it is
 * decoded only for display and for file names.
 */
public final class ByteStrings {
  private ByteStrings() {}

  /** Returns the byte string that holds {@code text} in UTF-8. */
  public static String encode(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Returns the text that a UTF-8 byte string spells. */
  public static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
