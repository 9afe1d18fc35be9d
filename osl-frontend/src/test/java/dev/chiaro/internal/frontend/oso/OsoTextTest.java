package dev.chiaro.internal.frontend.oso;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.frontend.compile.Sources;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OsoTextTest {
  private static final String OLD =
      """
      OpenShadingLanguage 1.00
      # a comment
      surface old\t%meta{int,range_checking,0}
      param\tcolor[2]\tc\t1 2 3\t%meta{int,lockgeom,0} %read{1,1} %derivs %future{"}",1}
      local\tmatrix\tm
      local\tint\tcode
      const\tstring\t$const1\t"a\\"#"
      code ___main___
      \tif\tcode 2 2\t%filename{"old.osl"} %line{4} %argrw{"r"}
      \tgetmatrix\tcode $const1 $const1 m\t%argrw{"wrrr"}
      \tend
      %preprocessed_source
      anything {
      """;

  private static Master read(String text) {
    return OsoReader.read(new SourceFile("a.oso", ByteString.of(text)));
  }

  @Test
  void readsWhatItWrites() {
    Master master = Sources.compile(Sources.resource("/everything.osl"));
    String text = OsoWriter.write(master, "-q\n").toString();
    Master read = read(text);
    assertEquals(Set.copyOf(master.symbols()), Set.copyOf(read.symbols()));
    assertEquals(Sources.listing(master), Sources.listing(read));
    assertEquals(text, OsoWriter.write(read, "-q\n").toString());
    assertTrue(text.lastIndexOf("\nglobal") < text.indexOf("\ntemp"), text);
  }

  @Test
  void keepsEveryByteAndFloat() {
    Master master =
        Sources.compile("shader s(string t = \"é\\0\\r\\q\", color c = {1e39, 1e-45, 0.1}) {}");
    assertEquals(ByteString.of("é\0\r\\q"), master.symbol(0).values().stringAt(0));
    assertEquals(master, read(OsoWriter.write(master, "").toString()));
  }

  @Test
  void readsOldFiles() {
    Master master = read(OLD.replace("\n", "\r\n"));
    assertEquals(List.of(1f, 2f, 3f, 0f, 0f, 0f), master.symbol(0).values().list());
    assertEquals(ByteString.of("a\"#"), master.symbol(3).values().stringAt(0));
    assertEquals(
        new Op("getmatrix", List.of(2, 3, 3, 1), List.of(), "wrrw", List.of(), "old.osl", 4),
        master.ops().getLast());
    assertTrue(master.symbol(0).interpolated(false) && !master.rangeChecking());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          OpenShadingLanguage | shader     | 1:1: error: not a compiled shader
          1.00                | 7.00       | 1:21: error: version 7.0
          color[2]            | colour[2]  | 4:7: error: unknown type 'colour'
          1 2 3               | 1 "x"      | 4:20: error: expected a number
          code 2 2            | code 2 9   | 9:2: error: the jump to op 9
          code 2 2            | code 2     | 9:2: error: 'if' takes 2 jumps
          $const1 m           | $const1 n  | 10:33: error: no symbol 'n'
          "wrrr"              | "wr"       | 10:42: error: %argrw needs
          getmatrix           | break      | 10:2: error: 'break' is not inside a loop
          end                 | nop        | 12:1: error: expected an op or 'end'
          """)
  void namesTheFault(String from, String to, String message) {
    String text = OLD.replace(from, to);
    String found = assertThrows(DiagnosticException.class, () -> read(text)).getMessage();
    assertTrue(found.startsWith("a.oso:" + message), found);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 9, 0.100000001",
    "1234567.5, 6, 1.23457e+06",
    "999999.5, 6, 1e+06",
    "0.0001, 6, 0.0001",
    "-0.00001, 6, -1e-05",
    "100, 6, 100"
  })
  void spellsFloatsAsC(float value, int digits, String text) {
    assertEquals(text, Conversion.general(digits).format(value));
  }
}
