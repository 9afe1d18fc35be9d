package dev.chiaro.internal.cli.oslc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.chiaro.internal.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code oslc}, and {@code oslinfo} on what it writes. */
class OslcTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream stream = new PrintStream(printed, true, UTF_8);
  private String source;
  private String output;

  @BeforeEach
  void writeSource() throws IOException {
    Files.writeString(folder.resolve("my types.h"), "struct S { float a; closure color c; };");
    source = folder.resolve("a.osl").toString();
    output = folder.resolve("a.oso").toString();
    Files.writeString(
        Path.of(source),
        """
        #include "my types.h"
        surface name [[ string help = "é" ]] (
            S s = { SIZE }, string t[] = { "x", "y" } [[ float r[2] = { 0, 0.5 } ]],
            output color c = 1, int n = u) {}
        """);
  }

  private String oslc(int status, String... args) {
    printed.reset();
    assertEquals(status, Main.run("oslc", args, stream, stream));
    return printed.toString(UTF_8);
  }

  private String oslinfo(int status, String... args) {
    printed.reset();
    assertEquals(status, Main.run("oslinfo", args, stream, stream));
    return printed.toString(UTF_8);
  }

  @Test
  void compilesAndLists() {
    String text = oslc(0, "-Wall", "-DSIZE=2", "-embed-source", "-o", output, source);
    assertTrue(text.endsWith("Compiled " + source + " -> " + output + "\n"), text);
    assertEquals(
        """
        surface "name"
        struct S s fields: {float a, pointer c}
        float s.a  2
        pointer s.c nodefault
        string[] t "x" "y"\s
        output color c  [ 1 1 1 ]
        int n nodefault
        """,
        oslinfo(0, "-p", "/nowhere:" + folder, "a"));
    assertEquals(
        """
            "t" "string[]"
        \t\tDefault value: "x"
        \t\tDefault value: "y"
        \t\tmetadata: float[2] r = 0 0.5
        """,
        oslinfo(0, "-v", "--param", "t", output));
    assertTrue(oslinfo(0, "-v", output).contains("\t\tmetadata: string help = \"é\"\n"));
  }

  @Test
  void keepsTheOldFileOnFailure() throws IOException {
    Files.writeString(Path.of(output), "old");
    String text = oslc(1, "-Werror", "-D", "SIZE", "-o", output, source);
    assertTrue(text.startsWith(source + ":4:29: error: "), text);
    assertTrue(text.endsWith("FAILED " + source + "\n"), text);
    assertEquals("old", Files.readString(Path.of(output)));
  }

  @Test
  void writesARuleForMake() throws IOException {
    oslc(0, "-DSIZE", "-MMD", "-MT", "all", "-o", output, source);
    assertEquals(
        "all: " + source + " \\\n  " + folder + "/my\\ types.h\n",
        Files.readString(folder.resolve("a.d")));
  }

  @Test
  void preprocesses() {
    assertTrue(oslc(0, "-E", "-DSIZE=42", source).contains("S s = { 42 }"));
  }

  @Test
  void namesBadArguments() {
    assertTrue(oslc(1, "--fast", source).contains("unknown option '--fast'"));
    assertTrue(oslc(1, source, "-o").contains("'-o' needs a value"));
    assertTrue(oslc(1, source + "x").contains("no such file"));
    assertTrue(oslinfo(1, output).contains("no such file"));
  }

  @Test
  void jsonHasTypesDefaultsAndMetadataAndOutlivesAMissingShader() {
    oslc(0, "-DSIZE=1e39", "-o", output, source);
    JsonArray shaders = JsonParser.parseString(oslinfo(0, "--json", output)).getAsJsonArray();
    JsonObject shader = shaders.get(0).getAsJsonObject();
    assertEquals("surface", shader.get("shadertype").getAsString());
    assertEquals(json("[{name: help, type: string, value: 'é'}]"), shader.get("metadata"));
    List<JsonElement> parameters = shader.getAsJsonArray("parameters").asList();
    assertEquals(
        json(
            """
            {name: t, type: 'string[]', isoutput: false, varlenarray: true, isclosure: false,
             isstruct: false, structname: '', fields: null, value: [x, y],
             metadata: [{name: r, type: 'float[2]', value: [0, 0.5]}]}
            """),
        parameters.get(3));
    assertEquals(
        "[null, \"Infinity\", null, [\"x\",\"y\"], [1.0,1.0,1.0], null]",
        parameters.stream().map(it -> it.getAsJsonObject().get("value")).toList().toString());
    assertEquals(json("[a, c]"), parameters.getFirst().getAsJsonObject().get("fields"));

    String[] parts = oslinfo(1, "--json", "--param", "n", "none", output).split("\n", 2);
    assertTrue(parts[0].startsWith("error: cannot read \"none.oso\""), parts[0]);
    JsonObject only = json(parts[1]).getAsJsonArray().get(0).getAsJsonObject();
    assertEquals(1, only.getAsJsonArray("parameters").size());
  }

  private static JsonElement json(String text) {
    return JsonParser.parseString(text);
  }
}
