package dev.chiaro.internal.testsuite.tools;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** An editor that speaks the Language Server Protocol, as plain JSON, to a real process. */
final class Editor implements AutoCloseable {
  /** Marks the cursor in the text of a document. */
  static final String CURSOR = "‸";

  final Process process;

  /** The methods that the server has asked for. */
  final List<String> requests = new ArrayList<>();

  private final Map<String, JsonArray> diagnostics = new HashMap<>();
  private final Set<String> opened = new HashSet<>();
  private int ids;

  Editor(String... arguments) throws IOException {
    process = Commands.start(arguments);
  }

  /** Opens or changes a document, and returns the parameters that name its cursor. */
  Map<String, Object> type(Path file, String marked) throws IOException {
    String uri = file.toUri().toString();
    String text = marked.replace(CURSOR, "");
    if (opened.add(uri)) {
      tell(
          "textDocument/didOpen",
          Map.of(
              "textDocument",
              Map.of("uri", uri, "languageId", "osl", "version", ++ids, "text", text)));
    } else {
      tell(
          "textDocument/didChange",
          Map.of(
              "textDocument",
              Map.of("uri", uri, "version", ++ids),
              "contentChanges",
              List.of(Map.of("text", text))));
    }
    String[] lines = marked.substring(0, Math.max(0, marked.indexOf(CURSOR))).split("\n", -1);
    return Map.of(
        "textDocument", Map.of("uri", uri),
        "position",
            Map.of("line", lines.length - 1, "character", lines[lines.length - 1].length()));
  }

  void close(Path file) throws IOException {
    opened.remove(file.toUri().toString());
    tell("textDocument/didClose", Map.of("textDocument", Map.of("uri", file.toUri().toString())));
  }

  /** Waits until the file's diagnostics are as expected. The test's timeout ends a vain wait. */
  JsonArray diagnostics(Path file, Predicate<JsonArray> expected) throws IOException {
    String uri = file.toUri().toString();
    while (!diagnostics.containsKey(uri) || !expected.test(diagnostics.get(uri))) {
      receive();
    }
    return diagnostics.get(uri);
  }

  JsonElement ask(String method, Map<String, Object> params) throws IOException {
    JsonObject reply = reply(method, params);
    assertNull(reply.get("error"), () -> method + " " + params);
    return reply.get("result");
  }

  /** The code of the error that a request gets, which must hold no stack trace. */
  int refusal(String method, Map<String, Object> params) throws IOException {
    JsonObject error = reply(method, params).getAsJsonObject("error");
    assertEquals(Set.of("code", "message"), error.keySet());
    return error.get("code").getAsInt();
  }

  /** The words with which a request that cannot be done is refused. */
  String failure(String method, Map<String, Object> params) throws IOException {
    JsonObject reply = reply(method, params);
    assertTrue(reply.has("error"), reply::toString);
    assertEquals(-32803, reply.getAsJsonObject("error").get("code").getAsInt(), reply::toString);
    return reply.getAsJsonObject("error").get("message").getAsString();
  }

  private JsonObject reply(String method, Map<String, Object> params) throws IOException {
    int id = ++ids;
    send(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
    JsonObject reply = receive();
    while (reply.has("method")) {
      reply = receive();
    }
    assertEquals(id, reply.get("id").getAsInt());
    return reply;
  }

  void tell(String method, Map<String, Object> params) throws IOException {
    send(Map.of("jsonrpc", "2.0", "method", method, "params", params));
  }

  private void send(Map<String, Object> message) throws IOException {
    byte[] body = new Gson().toJson(message).getBytes(UTF_8);
    OutputStream out = process.getOutputStream();
    out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(US_ASCII));
    out.write(body);
    out.flush();
  }

  private JsonObject receive() throws IOException {
    InputStream in = process.getInputStream();
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      assertTrue(next >= 0, "the server has ended");
      header.append((char) next);
    }
    int length = Integer.parseInt(header.toString().replace("Content-Length:", "").strip());
    JsonObject message =
        JsonParser.parseString(new String(in.readNBytes(length), UTF_8)).getAsJsonObject();
    if (message.has("method") && message.has("id")) {
      requests.add(message.get("method").getAsString());
      send(Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", Map.of()));
    } else if (message.has("method")) {
      JsonObject params = message.getAsJsonObject("params");
      diagnostics.put(params.get("uri").getAsString(), params.getAsJsonArray("diagnostics"));
    }
    return message;
  }

  @Override
  public void close() {
    process.destroy();
  }
}
