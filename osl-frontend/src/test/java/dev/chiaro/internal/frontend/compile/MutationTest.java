package dev.chiaro.internal.frontend.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Garbled input is accepted or gets a diagnostic. {@code -Dchiaro.mutations=N} runs more. */
class MutationTest {
  private static final int RUNS = Integer.getInteger("chiaro.mutations", 1000);
  private static final Pattern PIECE = Pattern.compile("(?s)(\\w+|.) *");
  private static final String SOURCE = Sources.resource("/everything.osl");

  @Test
  void sourceCompilesToLoadableTextOrIsRefused() {
    fuzz(
        SOURCE,
        text -> {
          Master master =
              ShaderCompiler.compile(new SourceFile("test.osl", text), CompileOptions.DEFAULT)
                  .result();
          try {
            SourceFile oso = new SourceFile("test.oso", OsoWriter.write(master, ""));
            assertEquals(Sources.listing(master), Sources.listing(OsoReader.read(oso)));
          } catch (DiagnosticException e) {
            throw new AssertionError("the compiler's own output is refused", e);
          }
        });
  }

  @Test
  void compiledTextLoadsOrIsRefused() {
    fuzz(
        OsoWriter.write(Sources.compile(SOURCE), ""),
        text -> OsoReader.read(new SourceFile("test.oso", text)));
  }

  private static void fuzz(String original, Consumer<String> load) {
    List<String> pieces = PIECE.matcher(original).results().map(MatchResult::group).toList();
    int refused = 0;
    for (int seed = 0; seed < RUNS; seed++) {
      String text = mutated(pieces, new Random(seed));
      try {
        load.accept(text);
      } catch (DiagnosticException e) {
        assertTrue(Pattern.compile(":\\d+:\\d+: error: ").matcher(e.render()).find(), e.render());
        refused++;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + ":\n" + text, e);
      }
    }
    assertTrue(refused > 0 && refused < RUNS, refused + " of " + RUNS + " were refused");
  }

  private static String mutated(List<String> original, Random random) {
    List<String> pieces = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(pieces.size());
      String other = original.get(random.nextInt(original.size()));
      switch (random.nextInt(10)) {
        case 0 -> pieces.subList(at + 1, pieces.size()).clear();
        case 1 -> pieces.set(at, "");
        case 2 -> pieces.add(at, other);
        case 3 -> pieces.set(at, String.valueOf((char) random.nextInt(256)));
        case 4 -> pieces.set(at, other);
        default -> {
          // A word for a word keeps the syntax, and so reaches the later stages.
          while (!isWord(other)) {
            other = original.get(random.nextInt(original.size()));
          }
          while (at > 0 && !isWord(pieces.get(at))) {
            at--;
          }
          pieces.set(at, other + " ");
        }
      }
    }
    return String.join("", pieces);
  }

  private static boolean isWord(String piece) {
    return !piece.isEmpty() && Character.isLetterOrDigit(piece.charAt(0));
  }
}
