package dev.chiaro.internal.testsuite.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Desk;
import dev.chiaro.internal.testsuite.Harness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sends raw requests to a preview of its own, to see what it refuses. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PreviewServerTest {
  @TempDir static Path folder;
  private static Process preview;
  private static int port;
  private static String host;

  @BeforeAll
  static void start() throws IOException {
    Path shader =
        Files.writeString(
            folder.resolve("a.osl"),
            """
            shader a(float k = 1, string file = "%s", string mode = "add", string image = "",
                     output float f = 0) {
              if (image != "") { f = texture(image, u, v); return; }
              fprintf(file, "written");
              if (mode == "halve") return;
              for (f = 0; f < 1; f += k * u) {}
            }
            """
                .formatted(folder.resolve("log.txt")));
    preview = Commands.start("preview", shader.toString(), "--size", "4x4");
    port = portOf(preview);
    host = "Host: 127.0.0.1:" + port;
  }

  private static int portOf(Process process) throws IOException {
    return Integer.parseInt(Browser.announced(process, "http://127\\.0\\.0\\.1:([0-9]+)/"));
  }

  @AfterAll
  static void stop() {
    preview.destroy();
  }

  @Test
  void otherHostsAndOriginsAreRefused() throws IOException {
    assertEquals(200, status(send("GET /", "", host)));
    assertEquals(
        200,
        status(
            send("GET /state", "", "Host: localhost:" + port, "Origin: http://localhost:" + port)));
    for (String route : List.of("GET /", "GET /state", "POST /frame")) {
      assertEquals(403, status(send(route, "", "Host: site.example:" + port)));
      assertEquals(403, status(send(route, "")));
      assertEquals(403, status(send(route, "", host, "Origin: http://site.example")));
      assertEquals(403, status(send(route, "", host, "Origin: http://127.0.0.1:1")));
      assertEquals(403, status(send(route, "", host, "Origin: null")));
      assertEquals(403, status(send(route, "", host, "Sec-Fetch-Site: cross-site")));
    }
  }

  @Test
  void noFileIsServedOrWritten() throws IOException {
    for (String path :
        List.of("/a.osl", "/../a.osl", "/%2e%2e/a.osl", folder + "/a.osl", "/PageServer.class")) {
      assertEquals(404, status(send("GET " + path, "", host)), path);
    }
    assertEquals(400, status(frame("{'a_0.file': [1]}")));
    assertEquals(400, status(send("POST /kept", "{\"values\": {\"a\": {}}}", host)));
    assertEquals(400, status(frame("{'a_0.k': [1, 2]}")));
    assertEquals(400, status(frame("{'a_0.k': [null]}")));
    assertEquals(400, status(send("POST /frame", "{}", host)));
    String drawn = frame("{'a_0.k': [2]}");
    assertEquals(200, status(drawn));
    assertTrue(drawn.contains("--allow-writes"), drawn);
    assertFalse(Files.exists(folder.resolve("log.txt")));
  }

  @Test
  void aStringOffersTheWordsThatTheCodeComparesItWith() throws IOException {
    String state = send("GET /state", "", host).replace('"', '\'');
    assertTrue(state.matches("(?s).*'choices':\\[[^]]*'add'[^]]*'halve'.*"), state);
    assertEquals(200, status(frame("{'a_0.k': [0], 'a_0.mode': ['halve']}")));
  }

  @Test
  void aTypedStringReadsNoFileOutsideTheShadersFolders(@TempDir Path elsewhere) throws IOException {
    Desk desk = new Desk(elsewhere);
    desk.write("grey.osl", "shader grey(output float f = 0.5) {}");
    for (Path image : List.of(desk.path("private.png"), folder.resolve("own.png"))) {
      desk.ok("chiaro shade @grey.osl --size 2x2 -o " + image);
    }
    assertEquals(200, status(frame("{'a_0.image': ['own.png']}")));
    Path outside = desk.path("private.png");
    for (Path name : List.of(outside, folder.relativize(outside))) {
      String reply = frame("{'a_0.image': ['" + name + "']}");
      assertEquals(422, status(reply), reply);
      assertTrue(reply.contains("is in none of them"), reply);
    }
  }

  @Test
  void anEndlessLoopIsStopped() throws IOException {
    Process hasty =
        Commands.start(
            "preview", folder.resolve("a.osl").toString(), "--param", "k=0", "--timeout", "0.5");
    try {
      int own = portOf(hasty);
      String request = "{\"page\": \"p\", \"output\": \"f\", \"values\": {}}";
      String reply = send(own, "POST /frame", request, "Host: localhost:" + own);
      assertEquals(422, status(reply));
      assertTrue(reply.contains("stopped by --timeout after 0.5 s"), reply);
    } finally {
      hasty.destroy();
    }
  }

  @Test
  void aMissingFileAndABusyPortAreErrors() {
    String shader = folder.resolve("a.osl").toString();
    Harness.Result busy =
        Harness.command("chiaro", "preview", shader, "--port", Integer.toString(port));
    assertEquals(1, busy.status());
    assertTrue(busy.text().startsWith("error: cannot listen on port " + port), busy.text());
    assertEquals(
        new Harness.Result(1, "error: cannot read \"none.osl\": no such file\n"),
        Harness.command("chiaro", "preview", "none.osl"));
  }

  private static String frame(String values) throws IOException {
    return send(
        "POST /frame",
        ("{'page': 'p', 'output': 'f', 'values': " + values + "}").replace('\'', '"'),
        host);
  }

  private static int status(String reply) {
    return Integer.parseInt(reply.split(" ", 3)[1]);
  }

  private static String send(String route, String body, String... headers) throws IOException {
    return send(port, route, body, headers);
  }

  private static String send(int port, String route, String body, String... headers)
      throws IOException {
    List<String> lines =
        new ArrayList<>(
            List.of(route + " HTTP/1.1", "Connection: close", "Content-Length: " + body.length()));
    lines.addAll(List.of(headers));
    try (Socket socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port)) {
      socket
          .getOutputStream()
          .write((String.join("\r\n", lines) + "\r\n\r\n" + body).getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
