package dev.chiaro.internal.lowering.strings;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.lowering.strings.Regex.Outcome;
import org.junit.jupiter.api.Test;

class RegexTest {
  private static Outcome search(String subject, String pattern) {
    return new Regex(ByteString.of(pattern)).match(ByteString.of(subject), false, new int[0]);
  }

  @Test
  void bracketsFollowPosix() {
    assertEquals(Outcome.MATCH, search("a1", "^[[:alpha:]][[:digit:]]$"));
    assertEquals(Outcome.NO_MATCH, search("g", "[[:xdigit:]]"));
    assertEquals(Outcome.MATCH, search("[&", "^[[][a&&b]"));
  }

  @Test
  void dollarMatchesOnlyAtTheEnd() {
    assertEquals(Outcome.NO_MATCH, search("a\n", "a$"));
  }

  @Test
  void boundsCoverUnusedGroupsAndSlots() {
    int[] bounds = new int[7];
    assertEquals(
        Outcome.MATCH,
        new Regex(ByteString.of("(x)?(b+)")).match(ByteString.of("abbc"), false, bounds));
    assertArrayEquals(new int[] {1, 3, 4, 4, 1, 3, 8}, bounds);
  }

  @Test
  void badPatternsAreReported() {
    assertEquals(Outcome.MALFORMED, search("a", "(a"));
    assertEquals(Outcome.TOO_COSTLY, search("a".repeat(60), "(.*a){30}\\1b"));
  }
}
