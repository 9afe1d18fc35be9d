package dev.chiaro.internal.bytes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class ByteStringTest {
  private static final byte[] NOT_UTF_8 = {'a', (byte) 0xe9, 0};

  @Test
  void textIsHeldAsUtf8() {
    ByteString word = ByteString.of("café");
    assertEquals(5, word.length());
    assertEquals(0xc3, word.at(3));
    assertEquals("café", word.toString());
  }

  @Test
  void bytesThatSpellNoTextAreKept() {
    ByteString joined = ByteString.concat("é", ByteString.of(NOT_UTF_8), 7);
    assertArrayEquals(NOT_UTF_8, joined.substring(2, 5).toByteArray());
    assertEquals("éa\ufffd\0" + "7", joined.toString());
  }

  @Test
  void everyByteSurvivesEscaping() {
    byte[] all = new byte[256];
    for (int i = 0; i < all.length; i++) {
      all[i] = (byte) i;
    }
    assertEquals(ByteString.of(all), Escapes.unescape(Escapes.escape(ByteString.of(all))));
  }

  @Test
  void aCursorReadsNumbersAsCDoes() {
    Cursor cursor = new Cursor(" 99999999999 -0x1.8p1 2e+ é");
    assertEquals(Integer.MAX_VALUE, cursor.takeInt());
    assertEquals(-3f, cursor.takeFloat());
    assertEquals(2f, cursor.takeFloat());
    assertNull(cursor.takeFloat());
    assertTrue(cursor.take("e+"));
    assertEquals(ByteString.of("é"), cursor.takeWhile(c -> c >= 0x80));
    assertTrue(cursor.atEnd());
  }
}
