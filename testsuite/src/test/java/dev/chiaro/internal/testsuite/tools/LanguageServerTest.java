package dev.chiaro.internal.testsuite.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LanguageServerTest {
  private static final String HEADER =
      """
      #include "inner.h"
      struct Brick { color tint; point corners[4]; };
      // Twice <b>as much</b>.
      float twice(float x) { return 2 * x; }
      color twice(color c) { return 2 * c; }
      """;

  private static final String CAPABILITIES =
      """
      { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
        textDocument: {
          hover: { contentFormat: [markdown] },
          rename: { prepareSupport: true },
          publishDiagnostics: { relatedInformation: true },
          documentSymbol: { hierarchicalDocumentSymbolSupport: true } } }
      """;

  @TempDir static Path root;
  private static Path folder;
  private static Path main;
  private static Editor editor;

  @BeforeAll
  static void connect() throws IOException {
    folder = Files.createDirectory(root.resolve("my shadérs"));
    Path library = Files.createDirectory(root.resolve("library"));
    main = folder.resolve("main.osl");
    Files.writeString(folder.resolve("bricks.h"), HEADER);
    Files.writeString(
        library.resolve("inner.h"),
        "\ufeff\r\n#define DEPTH 3\r\nint deep() { return DEPTH; }\r\n");
    editor = new Editor("lsp", "--stdio", "-I", library.toString(), "-DGIVEN=1");
    JsonElement result =
        editor.ask("initialize", Map.of("capabilities", JsonParser.parseString(CAPABILITIES)));
    assertEquals("true", at(result, "capabilities", "renameProvider", "prepareProvider"));
    assertEquals("true", at(result, "capabilities", "hoverProvider"));
    editor.tell("initialized", Map.of());
  }

  @AfterAll
  static void leave() throws Exception {
    try (Editor leaving = editor) {
      leaving.ask("shutdown", Map.of());
      assertEquals(List.of("client/registerCapability"), leaving.requests);
      leaving.tell("exit", Map.of());
      assertEquals(0, leaving.process.waitFor());
    }
  }

  @Test
  void diagnosticsFollowTypingAndCountUtf16Units() throws IOException {
    editor.type(
        main, "shader s() {\r\n  string t = \"é😀\"; float x = smoothstp(0, GIVEN, u);\r\n}");
    JsonElement error =
        editor.diagnostics(main, all -> all.toString().contains("smoothstp")).get(0);
    assertEquals("no function 'smoothstp'; did you mean 'smoothstep'?", at(error, "message"));
    assertEquals("1:30", position(error, "range", "start"));
    assertEquals("1:39", position(error, "range", "end"));
    editor.type(main, "shader s(float given = 0) { given = 1; }");
    editor.diagnostics(main, all -> all.toString().contains("cannot write to 'given'"));
    editor.type(main, "shader s() { float x = smoothstep(0, GIVEN, u); }");
    editor.diagnostics(main, JsonArray::isEmpty);
  }

  @Test
  void anUnsavedHeaderCountsAndItsErrorShowsAtTheInclude() throws IOException {
    Path header = folder.resolve("bricks.h");
    editor.type(main, "\n#include \"bricks.h\"\nshader s() {}");
    editor.type(header, HEADER + "float bad() { return nothing; }");
    JsonElement error = editor.diagnostics(main, all -> all.toString().contains("nothing")).get(0);
    assertEquals("1:9", position(error, "range", "start"));
    JsonElement related = error.getAsJsonObject().getAsJsonArray("relatedInformation").get(0);
    assertEquals("5:21", position(related, "location", "range", "start"));
    assertEquals(1, editor.diagnostics(header, all -> !all.isEmpty()).size());
    editor.close(header);
    editor.diagnostics(main, JsonArray::isEmpty);
  }

  @Test
  void completionKnowsTheScopeInCodeThatDoesNotParse() throws IOException {
    List<String> names =
        complete(
            """
            #include "bricks.h"
            float other(float hidden) { return hidden; }
            shader s(float scale = 1) {
              { float gone = 1; }
              for (int done = 0; done < 2; done++) scale;
              float broken = noise(;
              for (int i = 0; i < 2; i++) {
                float near = mix(sc‸
                float later = 2;
            """);
    assertTrue(
        names.containsAll(
            List.of("scale", "broken", "i", "other", "twice", "DEPTH", "Brick", "P", "mix", "for")),
        names::toString);
    for (String absent : List.of("hidden", "gone", "done", "later", "OP_", "tint")) {
      assertFalse(names.contains(absent), absent);
    }
  }

  @Test
  void completionGivesMembersAndKeepsOutOfCommentsAndStrings() throws IOException {
    String start = "#include \"bricks.h\"\nshader s() { Brick b; ";
    assertEquals(List.of("tint", "corners"), complete(start + "b.‸"));
    assertEquals(List.of("r", "g", "b"), complete(start + "u = (b.tint.g‸ }"));
    assertEquals(List.of("x", "y", "z"), complete(start + "b.corners[1 + 1].‸; }"));
    assertEquals(List.of(), complete(start + "// b.‸\n}"));
    assertEquals(List.of(), complete(start + "/* b‸"));
    assertEquals(List.of(), complete(start + "printf(\"a‸"));
  }

  @Test
  void namesSurviveAHalfTypedDirective() throws IOException {
    assertTrue(complete("#include \"bri\n#if\nshader s(float kept = 1) { ‸ }").contains("kept"));
  }

  @Test
  void everyBuiltInHasADescription() throws IOException {
    JsonArray items =
        editor
            .ask("textDocument/completion", editor.type(main, "shader s() { ‸ }"))
            .getAsJsonArray();
    List<String> bare =
        items.asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(item -> item.has("detail") && !item.has("documentation"))
            .map(item -> at(item, "label"))
            .filter(name -> !name.matches("OSL_VERSION.*|STDOSL_H|GIVEN"))
            .toList();
    assertEquals(List.of(), bare);
    assertTrue(items.size() > 200);
  }

  @Test
  void hoverShowsTheChosenOverloadFirst() throws IOException {
    String noise = hover("shader s() { color c = noi‸se(\"cell\", P, time); }");
    assertTrue(
        noise.startsWith(
            "```osl\ncolor noise(string kind, point p, float t, ...)\n```\n\nA random field"),
        noise);
    String own = hover("#include \"bricks.h\"\nshader s() { float x = ‸twice(u); }");
    assertTrue(own.startsWith("```osl\nfloat twice(float x)\n```\n\nTwice \\<b\\>as much"), own);
    assertEquals(
        "````osl\nfloat k = 2 [[ string help = \"```\", int max = 3 ]]\n````",
        hover(
            "shader s(float k = 2 [[ string help = \"```\", int max = 3 ]], int j = 0) { k‸ + }"));
  }

  @Test
  void definitionsAreFoundThroughIncludes() throws IOException {
    String start = "#include \"bricks.h\"\nshader s(float x = 1) {\n";
    assertEquals("bricks.h 4:6", definition(start + "color c = twi‸ce(color(1)); }"));
    assertEquals("inner.h 2:4", definition(start + "int i = de‸ep(); }"));
    assertEquals("inner.h 1:8", definition(start + "int i = DEPTH‸ +"));
    assertEquals("bricks.h 1:21", definition(start + "Brick b; b.ti‸nt = 1; }"));
    assertEquals("main.osl 2:8", definition(start + "{ float x = 2; u * ‸x; } }"));
    assertEquals("main.osl 1:15", definition(start + "{ float x = 2; } u * ‸x; }"));
    assertEquals("bricks.h 0:0", definition("#include \"bri‸cks.h\""));
  }

  @Test
  void signatureHelpCountsTheCommasOfTheInnermostFunction() throws IOException {
    JsonObject help =
        editor
            .ask(
                "textDocument/signatureHelp",
                editor.type(main, "shader s() { u = smoothstep(max(u, v), color(1, ‸"))
            .getAsJsonObject();
    JsonElement active =
        help.getAsJsonArray("signatures").get(help.get("activeSignature").getAsInt());
    assertTrue(at(active, "label").contains(" smoothstep("));
    assertEquals("1", at(help, "activeParameter"));
  }

  @Test
  void theOutlineHoldsWhatTheFileItselfDeclares() throws IOException {
    String text =
        """
        #include "bricks.h"
        #define K 1
        struct T { int a; };
        int f(int p) {
         return p; }
        shader s(float a = 1, output color c = 0) { c =
        """;
    JsonArray symbols =
        editor.ask("textDocument/documentSymbol", editor.type(main, text)).getAsJsonArray();
    assertEquals(List.of("K", "T", "f", "s"), each(symbols, "name"));
    assertEquals("4:12", position(symbols.get(2), "range", "end"));
    assertEquals(
        List.of("float a", "output color c"),
        each(symbols.get(3).getAsJsonObject().getAsJsonArray("children"), "detail"));
  }

  @Test
  void everyQuestionIsAnsweredWhileAShaderIsTypedOrTornApart() throws IOException {
    String whole = Files.readString(Path.of("../shaders/examples/marble.osl"));
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      int cut = random.nextInt(whole.length());
      String rest = i % 2 == 0 ? "" : whole.substring(random.nextInt(whole.length()));
      Map<String, Object> place = editor.type(main, whole.substring(0, cut) + Editor.CURSOR + rest);
      for (String question :
          List.of("completion", "hover", "definition", "signatureHelp", "documentSymbol")) {
        assertNotNull(editor.ask("textDocument/" + question, place));
      }
    }
  }

  @Test
  void anEditorThatClaimsNothingGetsThePlainestAnswers() throws IOException {
    try (Editor plain = new Editor("lsp", "-I", root.resolve("library").toString())) {
      JsonElement result = plain.ask("initialize", Map.of("capabilities", Map.of()));
      assertEquals("true", at(result, "capabilities", "renameProvider"));
      plain.tell("initialized", Map.of());
      String text =
          "#include \"bricks.h\"\nstruct T { int a; };\nshader s() { int i; int i; u = tw‸ice(u); }";
      JsonElement hover = plain.ask("textDocument/hover", plain.type(main, text));
      assertEquals("plaintext", at(hover, "contents", "kind"));
      assertTrue(at(hover, "contents", "value").startsWith("float twice(float x)\n\nTwice <b>as"));
      assertFalse(plain.diagnostics(main, all -> !all.isEmpty()).toString().contains("related"));

      JsonArray symbols =
          plain.ask("textDocument/documentSymbol", plain.type(main, text)).getAsJsonArray();
      assertEquals(List.of("5", "8", "5"), each(symbols, "kind"));
      assertEquals("T", at(symbols.get(1), "containerName"));
      String help =
          plain
              .ask("textDocument/signatureHelp", plain.type(main, "shader s() { step(‸"))
              .toString();
      assertTrue(help.matches(".*\"parameters\":\\[\\{\"label\":\"\\w+ \\w+\".*"), help);
      JsonArray items =
          plain.ask("textDocument/completion", plain.type(main, text)).getAsJsonArray();
      assertTrue(each(items, "kind").stream().allMatch(kind -> Integer.parseInt(kind) <= 18));
      assertFalse(items.toString().contains("markdown"));
      assertEquals(List.of(), plain.requests);
    }
  }

  private static List<String> complete(String text) throws IOException {
    return each(
        editor.ask("textDocument/completion", editor.type(main, text)).getAsJsonArray(), "label");
  }

  private static String hover(String text) throws IOException {
    return at(editor.ask("textDocument/hover", editor.type(main, text)), "contents", "value");
  }

  private static String definition(String text) throws IOException {
    JsonArray places =
        editor.ask("textDocument/definition", editor.type(main, text)).getAsJsonArray();
    assertEquals(1, places.size());
    Path file = Path.of(URI.create(at(places.get(0), "uri")));
    return file.getFileName() + " " + position(places.get(0), "range", "start");
  }

  private static List<String> each(JsonArray items, String key) {
    return items.asList().stream().map(item -> at(item, key)).toList();
  }

  private static String position(JsonElement json, String... path) {
    return at(descend(json, path), "line") + ":" + at(descend(json, path), "character");
  }

  private static String at(JsonElement json, String... path) {
    return descend(json, path).getAsString();
  }

  private static JsonElement descend(JsonElement json, String... path) {
    for (String key : path) {
      json = json.getAsJsonObject().get(key);
    }
    return json;
  }

  @Test
  void aRequestThatCannotBeServedGetsTheProtocolsError() throws Exception {
    try (Editor other = new Editor("lsp")) {
      Map<String, Object> place = other.type(main, "shader s() {}");
      assertEquals(-32002, other.refusal("textDocument/hover", place));
      other.ask("initialize", Map.of("capabilities", Map.of()));
      other.tell("textDocument/willSave", place);
      for (String method :
          List.of("no/such", "$/none", "textDocument/moniker", "workspace/symbol")) {
        assertEquals(-32601, other.refusal(method, place), method);
      }
      assertEquals(-32602, other.refusal("textDocument/hover", Map.of()));
      assertEquals(-32600, other.refusal("initialize", Map.of("capabilities", Map.of())));
      assertTrue(other.ask("textDocument/hover", place).isJsonNull(), "it was opened too early");
      other.ask("shutdown", Map.of());
      assertEquals(-32600, other.refusal("textDocument/hover", place));
      other.tell("exit", Map.of());
      assertEquals(0, other.process.waitFor());
    }
  }
}
