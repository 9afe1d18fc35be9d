package dev.chiaro.internal.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.PointerMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrTextTest {
  /** Format version 1, with every kind of instruction. Later releases must still read it. */
  private static final String VERSION_1 =
      """
      chiaro-ir 1 pointers typed

      @"a table" = constant [3 x float] (0.5, -0.0, 0x7fc00001)
      @pair = local {float, [2 x i32]}
      @lanes = group [4 x <8 x float>]
      @out = output <8 x float>
      declare writes @say(str, float) -> (i32)

      define @first(%0: ptr(local, {float, [2 x i32]}) byval({float, [2 x i32]})) -> (float) {
        %1: ptr(local, float) = gep {float, [2 x i32]}, %0, 0
        %2: float = load float, %1
        return (%2)
      }

      define once @layer() {
        loop ^0 () {
          repeat ^0
        }
        unreachable
      }

      define entry @main(%0: mask<8>) {
        %1: <8 x i32> = splat 2
        %2: <8 x float> = gather float, @"a table", %1, %0
        %3: float = call @first(@pair)
        where ^0 %0 {
          scatter <8 x float>, @lanes, %1, %2, %0
          %4: <8 x i32> = invoke @say("\\22caf\\e9\\22 \\u20ac\\0a; \\5c", %2), %0
          exit ^0
        }
        %5: float, %6: i1 = loop ^1 (%7: float = 1.0E-10) {
          %8: i1 = flt %7, %3
          %9: float = if ^2 %8 {
            exit ^1 (%7, true)
          } else {
            exit ^2 (-2.5)
          }
          block ^3 {
            exit ^3
          }
          repeat ^1 (%9)
        }
        store <8 x float>, @out, %2, %0
        return
      }
      """;

  /** The four-digit escape stands for its character in UTF-8, and is printed as those bytes. */
  private static final String PRINTED = VERSION_1.replace("\\u20ac", "\\e2\\82\\ac");

  @Test
  void versionOneParsesAndPrintsBack() {
    IrModule module = IrParser.parse("a.ir", VERSION_1);
    assertEquals(PRINTED, IrPrinter.print(module));
    assertEquals("\"caf\u00e9\" \u00e2\u0082\u00ac\n; \\", firstString(module));
  }

  @Test
  void lineEndsAndAByteOrderMarkChangeNothing() {
    assertEquals(
        PRINTED,
        IrPrinter.print(IrParser.parse("a.ir", "\ufeff" + VERSION_1.replace("\n", " ; x\r\n"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          chiaro-ir 1 | chiaro-ir 2 | a.ir:1:11: error: expected format version 1
          = flt | = less | a.ir:32:14: error: unknown instruction 'less'
          splat 2 | splat %9 | a.ir:23:25: error: unknown register '%9'
          splat 2 | splat 99999999999 | a.ir:23:25: error: '99999999999' is not a value
          %3: float = call | %2: float = call | a.ir:25:3: error: '%2' is defined twice
          @out, | @in, | a.ir:43:22: error: unknown root '@in'
          [3 x float] | [0 x float] | a.ir:3:24: error: expected a count from 1 to 16777216
          \\5c" | \\5 | a.ir:28:58: error: a backslash takes two hexadecimal digits, or 'u' and four
          """)
  void anErrorHasItsLineAndColumn(String old, String wrong, String message) {
    assertEquals(
        message,
        assertThrows(IrException.class, () -> IrParser.parse("a.ir", VERSION_1.replace(old, wrong)))
            .getMessage());
  }

  /** Moves, repeats or drops stretches of the text. Whatever still parses must print stably. */
  @Property(seed = "7", tries = 3000)
  void damagedTextIsReadOrRefusedWithAPlace(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> words = new ArrayList<>(List.of(VERSION_1.split("(?<=[ ,(\\n])", -1)));
    int place = random.nextInt(words.size());
    switch (random.nextInt(4)) {
      case 0 -> words.remove(place);
      case 1 -> words.subList(place, words.size()).clear();
      case 2 -> words.set(place, words.get(random.nextInt(words.size())));
      default -> Collections.swap(words, place, random.nextInt(words.size()));
    }
    String printed;
    try {
      printed = IrPrinter.print(IrParser.parse("a.ir", String.join("", words)));
    } catch (IrException e) {
      assertTrue(e.getMessage().matches("(?s)a\\.ir:\\d+:\\d+: error: .+"), e.getMessage());
      return;
    }
    assertEquals(printed, IrPrinter.print(IrParser.parse("a.ir", printed)));
  }

  @Test
  void linkingModulesOfDifferentModesNamesBoth() {
    IrModule opaque = new IrModule(PointerMode.OPAQUE);
    assertEquals(
        "cannot link a module with typed pointers into one with opaque pointers",
        assertThrows(IrException.class, () -> opaque.link(IrParser.parse("a.ir", VERSION_1)))
            .getMessage());
  }

  private static String firstString(IrModule module) {
    List<String> strings = new ArrayList<>();
    module
        .entry()
        .body()
        .forEachInstruction(
            instruction -> {
              if (instruction instanceof Instruction.Invoke invoke) {
                strings.add(((Constant) invoke.arguments().getFirst()).asString().latin1());
              }
            });
    return strings.getFirst();
  }
}
