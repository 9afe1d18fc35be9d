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
    return isAscii(text) ? text : new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Returns the text that a UTF-8 byte string spells. */
  public static String decode(String bytes) {
    return isAscii(bytes) ? bytes : new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  /** Such a string is its own encoding, which spares running shaders an allocation. */
  private static boolean isAscii(String text) {
    int all = 0;
    for (int i = 0; i < text.length(); i++) {
      all |= text.charAt(i);
    }
    return all < 0x80;
  }
}
