package dev.chiaro.internal.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * An immutable run of bytes: a shader's string, a name in a group, or the contents of a file. Text
 * goes in and comes out as UTF-8, but other bytes are kept as they are.
 */
public final class ByteString implements Comparable<ByteString> {
  public static final ByteString EMPTY = of("");

  private final String latin1;

  /** Decoded on first need. Threads may race to set it, as each gets an equal value. */
  private @Nullable String text;

  private ByteString(String latin1) {
    this.latin1 = latin1;
  }

  /** The text in UTF-8. */
  public static ByteString of(String text) {
    return new ByteString(encode(text));
  }

  public static ByteString of(byte[] bytes) {
    return new ByteString(new String(bytes, ISO_8859_1));
  }

  /** The inverse of {@link #latin1}. No char may be above 255. */
  public static ByteString ofLatin1(String chars) {
    return new ByteString(chars);
  }

  /** Joins byte strings as they are, and anything else as its text. */
  public static ByteString concat(Object... parts) {
    Builder joined = new Builder();
    for (Object part : parts) {
      if (part instanceof ByteString bytes) {
        joined.append(bytes);
      } else {
        joined.append(String.valueOf(part));
      }
    }
    return joined.build();
  }

  public int length() {
    return latin1.length();
  }

  public boolean isEmpty() {
    return latin1.isEmpty();
  }

  /** The byte as a number from 0 to 255. */
  public int at(int index) {
    return latin1.charAt(index);
  }

  public ByteString substring(int from, int to) {
    return new ByteString(latin1.substring(from, to));
  }

  public ByteString substring(int from) {
    return substring(from, length());
  }

  public boolean startsWith(ByteString prefix) {
    return latin1.startsWith(prefix.latin1);
  }

  public boolean endsWith(ByteString suffix) {
    return latin1.endsWith(suffix.latin1);
  }

  public byte[] toByteArray() {
    return latin1.getBytes(ISO_8859_1);
  }

  /**
   * One char for each byte, so that a scanner can use {@code String}'s searches and regular
   * expressions. This is not text, and should not leave the class that asks for it.
   */
  public String latin1() {
    return latin1;
  }

  /** The text that the bytes spell in UTF-8, with U+FFFD for those that spell none. */
  @Override
  public String toString() {
    String decoded = text;
    if (decoded == null) {
      decoded = isAscii(latin1) ? latin1 : new String(toByteArray(), UTF_8);
      text = decoded;
    }
    return decoded;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteString that && latin1.equals(that.latin1);
  }

  @Override
  public int hashCode() {
    return latin1.hashCode();
  }

  @Override
  public int compareTo(ByteString other) {
    return latin1.compareTo(other.latin1);
  }

  private static String encode(String text) {
    return isAscii(text) ? text : new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Such a string is its own encoding, which spares a copy. */
  private static boolean isAscii(String chars) {
    int all = 0;
    for (int i = 0; i < chars.length(); i++) {
      all |= chars.charAt(i);
    }
    return all < 0x80;
  }

  /** Joins bytes and text. */
  public static final class Builder {
    private final StringBuilder latin1 = new StringBuilder();

    public Builder append(ByteString bytes) {
      latin1.append(bytes.latin1);
      return this;
    }

    public Builder append(String text) {
      latin1.append(encode(text));
      return this;
    }

    public Builder append(char character) {
      if (character >= 0x80) {
        return append(String.valueOf(character));
      }
      latin1.append(character);
      return this;
    }

    /** Appends the decimal digits. */
    public Builder append(int number) {
      latin1.append(number);
      return this;
    }

    public int length() {
      return latin1.length();
    }

    public ByteString build() {
      return new ByteString(latin1.toString());
    }
  }
}
