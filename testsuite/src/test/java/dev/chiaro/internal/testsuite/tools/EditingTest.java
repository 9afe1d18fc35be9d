package dev.chiaro.internal.testsuite.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.chiaro.internal.testsuite.Desk;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The language server's references, renaming and formatting. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EditingTest {
  private static final String HEADER =
      """
      #define GAIN 2
      #define SCALED(x) (x * scale)
      struct Brick { color tint; };
      float twice(float x) { return GAIN * x; }
      color twice(color c) { return GAIN * c; }
      """;
  private static final String OTHER =
      "#include \"../bricks.h\"\nshader o(output float f = twice(u)) { Brick b; b.tint = GAIN; }\n";
  private static final String MAIN =
      """
      #include "bricks.h"
      shader s(float scale = 1, string help = "é scale" [[ string help = "" ]], output color c = 0) {
        Brick b; color tint = twice(b.tint); // scale
        { float scale = 3; c = scale; }
      #ifdef NEVER
        c = scale;
      #endif
        c += SCALED(twice(scale)) + strlen(help) + v;
      }
      """;

  @TempDir static Path folder;
  private static Path main;
  private static Editor editor;

  @BeforeAll
  static void connect() throws IOException {
    Desk desk = new Desk(folder);
    desk.write("bricks.h", HEADER);
    desk.write("sub dir/other.osl", OTHER);
    desk.write("unrelated.osl", "float twice(float x) { return x; } shader n() { twice(1); }");
    main = desk.write("main.osl", "");
    editor = new Editor("lsp");
    editor.ask(
        "initialize", Map.of("capabilities", Map.of(), "rootUri", folder.toUri().toString()));
  }

  @AfterAll
  static void leave() {
    editor.close();
  }

  @Test
  void referencesFollowScopesOverloadsMacrosAndOtherFiles() throws IOException {
    assertEquals("bricks.h:1 main.osl:1 main.osl:5 main.osl:7", references("twice(‸scale)"));
    assertEquals("main.osl:3 main.osl:3", references("float ‸scale = 3"));
    assertEquals("bricks.h:3 main.osl:7 other.osl:1", references("‸twice(scale)"));
    assertEquals("bricks.h:4 main.osl:2", references("‸twice(b"));
    assertEquals("bricks.h:2 main.osl:2 other.osl:1", references("b.‸tint"));
    assertEquals("bricks.h:2 main.osl:2 other.osl:1", references("‸Brick"));
    assertEquals("bricks.h:1 main.osl:7", references("‸SCALED"));
    assertEquals("main.osl:1 main.osl:7", references("(‸help)"));
    assertEquals("main.osl:7", references("‸strlen"));
  }

  @Test
  void aRenameEditsEachUseAndNothingElse() throws IOException {
    Map<String, String> edited = rename("float ‸scale = 1", "k");
    assertEquals(HEADER.replace("scale", "k"), edited.get("bricks.h"));
    assertEquals(
        MAIN.replace("scale = 1", "k = 1")
            .replace("(scale)", "(k)")
            .replace("  c = scale;", "  c = k;"),
        edited.get("main.osl"));

    edited = rename("b.‸tint", "glaze");
    assertEquals(OTHER.replace("tint", "glaze"), edited.get("other.osl"));
    assertEquals(MAIN.replace("b.tint", "b.glaze"), edited.get("main.osl"));

    Map<String, Object> macro = editor.type(main, MAIN.replace("+ v", "+ ‸GAIN"));
    JsonObject changes = changes(with(macro, "newName", "FACTOR"));
    assertEquals(
        List.of(3, 1, 1),
        changes.keySet().stream().map(it -> changes.getAsJsonArray(it).size()).toList());
  }

  @Test
  void aRenameThatWouldChangeTheShaderIsRefused() throws IOException {
    assertTrue(refusal("color ‸tint", "c").contains("would bring an error"));
    assertTrue(refusal("float ‸scale = 3", "c").contains("change their meaning"));
    assertTrue(refusal("‸Brick", "f").contains("other.osl"), "only the closed file has an f");
    assertTrue(refusal("color ‸tint", "2x").contains("cannot be a name"));
    assertTrue(refusal("color ‸tint", "while").contains("cannot be a name"));
    assertTrue(refusal("‸strlen", "size").contains("your own files"));
    assertTrue(editor.failure("textDocument/prepareRename", at("+ ‸v")).contains("your own files"));
  }

  @Test
  void formattingIndentsAndSpacesAndLeavesWhatItMust() throws IOException {
    String messy =
        """
        #define TEXT(x)  #x
        #define STEP(n) \\
                 n+=1;
        float
        f( float a,float b ){
        return a*-b+1e-3 ;\s\s
          }
        shader s(
        float k=1 [[float min=0]],
        output color c=0)
        {
                // why é
          if(k>0)
        c=f(k,
            2);
               else if (k<0){
        /* a
             block */
        for(int i=0;i<2;i++)
        if (i) printf( "a=b,%s",TEXT(a+b) );
           #if 1
        STEP(c)
           #endif
        do{
        c-=1;
        }while(c[0]>0);
        // last
        }
        }
        """;
    String tidy =
        """
        #define TEXT(x)  #x
        #define STEP(n) \\
                 n+=1;
        float
        f(float a, float b) {
            return a * -b + 1e-3;
        }
        shader s(
            float k = 1 [[float min = 0]],
            output color c = 0)
        {
            // why é
            if (k > 0)
                c = f(k,
                    2);
            else if (k < 0) {
        /* a
             block */
                for (int i = 0; i < 2; i++)
                    if (i) printf("a=b,%s", TEXT(a+b));
           #if 1
                STEP(c)
           #endif
                do {
                    c -= 1;
                } while (c[0] > 0);
                // last
            }
        }
        """;
    assertEquals(tidy, format(messy, true));
    assertEquals(tidy, format(tidy, true));
    assertEquals(
        "void f() {\r\n\tif (u)\r\n\t\tv;\r\n}", format("void f(){\r\nif(u)\r\nv ;\r\n}", false));
  }

  @Test
  void theExamplesAreFormattedAndTornOnesKeepAllButTheirBlanks() throws IOException {
    Random random = new Random(1);
    for (File file :
        new File("../shaders/examples").listFiles((_, name) -> name.endsWith(".osl"))) {
      String whole = Files.readString(file.toPath());
      assertEquals(whole, format(whole, true), file.getName());
      for (int i = 0; i < 4; i++) {
        String torn =
            whole.substring(0, random.nextInt(whole.length()))
                + whole.substring(random.nextInt(whole.length()));
        assertEquals(torn.replaceAll("[ \t]", ""), format(torn, false).replaceAll("[ \t]", ""));
      }
    }
  }

  /** Opens the main file with the cursor at a place that the marked words find. */
  private static Map<String, Object> at(String marked) throws IOException {
    String words = marked.replace(Editor.CURSOR, "");
    return editor.type(main, MAIN.replaceFirst(Pattern.quote(words), marked));
  }

  private static Map<String, Object> with(Map<String, Object> params, String key, Object value) {
    Map<String, Object> all = new HashMap<>(params);
    all.put(key, value);
    return all;
  }

  private static String references(String marked) throws IOException {
    Map<String, Object> params = with(at(marked), "context", Map.of("includeDeclaration", true));
    return editor.ask("textDocument/references", params).getAsJsonArray().asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(it -> path(it.get("uri").getAsString()).getFileName() + ":" + end(it, "start", "line"))
        .collect(Collectors.joining(" "));
  }

  private static JsonObject changes(Map<String, Object> params) throws IOException {
    return editor.ask("textDocument/rename", params).getAsJsonObject().getAsJsonObject("changes");
  }

  /** The new text of each file that changes, by its name. */
  private static Map<String, String> rename(String marked, String name) throws IOException {
    JsonObject changes = changes(with(at(marked), "newName", name));
    Map<String, String> texts = new HashMap<>();
    for (String uri : changes.keySet()) {
      String old = path(uri).equals(main) ? MAIN : Files.readString(path(uri));
      texts.put(path(uri).getFileName().toString(), apply(old, changes.getAsJsonArray(uri)));
    }
    return texts;
  }

  private static String refusal(String marked, String name) throws IOException {
    return editor.failure("textDocument/rename", with(at(marked), "newName", name));
  }

  private static String format(String text, boolean usesSpaces) throws IOException {
    Map<String, Object> options = Map.of("tabSize", 4, "insertSpaces", usesSpaces);
    Map<String, Object> params = with(editor.type(main, text), "options", options);
    return apply(text, editor.ask("textDocument/formatting", params).getAsJsonArray());
  }

  /** The edits come in order, and none spans lines. */
  private static String apply(String text, JsonArray edits) {
    String[] lines = text.split("\n", -1);
    for (JsonElement each : edits.asList().reversed()) {
      JsonObject edit = each.getAsJsonObject();
      int line = end(edit, "start", "line");
      lines[line] =
          lines[line].substring(0, end(edit, "start", "character"))
              + edit.get("newText").getAsString()
              + lines[line].substring(end(edit, "end", "character"));
    }
    return String.join("\n", lines);
  }

  private static int end(JsonObject place, String which, String unit) {
    return place.getAsJsonObject("range").getAsJsonObject(which).get(unit).getAsInt();
  }

  private static Path path(String uri) {
    return Path.of(URI.create(uri));
  }
}
