package dev.chiaro.internal.bytes;

/** The backslash escapes of string literals, in source, {@code .oso} and group text. */
public final class Escapes {
  private static final String LETTERS = "ntvbrfa\\\"";
  private static final String CHARS = "\n\t\u000b\b\r\f\u0007\\\"";

  private Escapes() {}

  /** Returns {@code value} as it stands between the quotes of a literal. */
  public static ByteString escape(ByteString bytes) {
    String value = bytes.latin1();
    StringBuilder out = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      int special = CHARS.indexOf(c);
      if (special >= 0) {
        out.append('\\').append(LETTERS.charAt(special));
      } else if (c == 0) {
        out.append("\\000");
      } else {
        out.append(c);
      }
    }
    return ByteString.ofLatin1(out.toString());
  }

  /** Returns the value of the text between a literal's quotes. An unknown escape stays as it is. */
  public static ByteString unescape(ByteString literal) {
    String text = literal.latin1();
    if (text.indexOf('\\') < 0) {
      return literal;
    }
    StringBuilder out = new StringBuilder(text.length());
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '\\' && at < text.length()) {
        int special = LETTERS.indexOf(text.charAt(at));
        if (special >= 0) {
          c = CHARS.charAt(special);
          at++;
        } else if (isOctal(text, at)) {
          int code = 0;
          for (int digits = 0; digits < 3 && isOctal(text, at); digits++) {
            code = code * 8 + text.charAt(at++) - '0';
          }
          c = (char) (code & 0xff);
        }
      }
      out.append(c);
    }
    return ByteString.ofLatin1(out.toString());
  }

  private static boolean isOctal(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '7';
  }
}
