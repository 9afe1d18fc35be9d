package dev.chiaro.internal.testsuite.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Headless Chromium, kept off the network, and driven through ChromeDriver's WebDriver protocol.
 */
final class Browser implements AutoCloseable {
  // WebDriver's codes of keys.
  static final String ENTER = "\ue007";
  static final String RIGHT = "\ue014";
  static final String UP = "\ue013";

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Process driver;
  private String session;

  Browser(Path chromium, Path chromedriver) throws IOException, InterruptedException {
    driver =
        new ProcessBuilder(chromedriver.toString(), "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    session = "http://127.0.0.1:" + announced(driver, "successfully on port ([0-9]+)") + "/session";
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--window-size=1200,800",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Map<String, Object> wanted =
        Map.of(
            "goog:chromeOptions",
            Map.of("binary", chromium.toString(), "args", flags),
            "timeouts",
            Map.of("script", Integer.getInteger("chiaro.patience", 150_000)));
    try {
      session +=
          "/"
              + send("POST", "", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                  .getAsJsonObject()
                  .get("sessionId")
                  .getAsString();
    } catch (IOException e) {
      driver.destroy();
      throw e;
    }
  }

  /** Reads a process's output up to a line that matches, and returns the pattern's group. */
  static String announced(Process process, String pattern) throws IOException {
    return process
        .inputReader(UTF_8)
        .lines()
        .map(Pattern.compile(pattern)::matcher)
        .filter(Matcher::find)
        .findFirst()
        .orElseThrow(() -> new IOException("the process ended without printing " + pattern))
        .group(1);
  }

  void open(String address) throws IOException, InterruptedException {
    send("POST", "/url", Map.of("url", address));
  }

  /** The value of an expression, which may use {@code await}, and {@code $} to find an element. */
  JsonElement evaluate(String expression) throws IOException, InterruptedException {
    String script =
        "const $ = (s) => document.querySelector(s); return (async () => (" + expression + "))();";
    return send("POST", "/execute/sync", Map.of("script", script, "args", List.of()));
  }

  /** Waits until an expression is true. */
  void await(String condition) throws IOException, InterruptedException {
    evaluate(
        "{ wait: await (async () => { while (!("
            + condition
            + ")) await new Promise((r) => setTimeout(r, 20)); return 0; })() }");
  }

  /** Moves the real pointer to a share of an element's box, and may click there. */
  void point(String selector, double x, double y, boolean click)
      throws IOException, InterruptedException {
    JsonObject box =
        evaluate(
                "($(`%s`).scrollIntoView({ block: 'nearest' }), $(`%1$s`).getBoundingClientRect().toJSON())"
                    .formatted(selector))
            .getAsJsonObject();
    List<Map<String, Object>> actions = new ArrayList<>();
    actions.add(
        Map.of(
            "type", "pointerMove",
            "x", Math.round(box.get("x").getAsDouble() + x * box.get("width").getAsDouble()),
            "y", Math.round(box.get("y").getAsDouble() + y * box.get("height").getAsDouble())));
    if (click) {
      actions.add(Map.of("type", "pointerDown", "button", 0));
      actions.add(Map.of("type", "pointerUp", "button", 0));
    }
    send(
        "POST",
        "/actions",
        Map.of("actions", List.of(Map.of("type", "pointer", "id", "mouse", "actions", actions))));
  }

  /** Gives an element the focus, and presses real keys. */
  void press(String selector, String keys) throws IOException, InterruptedException {
    evaluate("$(`" + selector + "`).focus()");
    List<Map<String, Object>> actions = new ArrayList<>();
    for (String key : keys.split("", 0)) {
      actions.add(Map.of("type", "keyDown", "value", key));
      actions.add(Map.of("type", "keyUp", "value", key));
    }
    send(
        "POST",
        "/actions",
        Map.of("actions", List.of(Map.of("type", "key", "id", "keys", "actions", actions))));
  }

  /** Gives the page this size, which may be narrower than a window can be. */
  void resize(int width, int height) throws IOException, InterruptedException {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  void downloadTo(Path folder) throws IOException, InterruptedException {
    devTools(
        "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder + ""));
  }

  private void devTools(String command, Map<String, Object> parameters)
      throws IOException, InterruptedException {
    send("POST", "/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  void screenshot(Path file) throws IOException, InterruptedException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(
        file, Base64.getDecoder().decode(send("GET", "/screenshot", Map.of()).getAsString()));
  }

  private JsonElement send(String method, String path, Map<String, Object> body)
      throws IOException, InterruptedException {
    HttpRequest.BodyPublisher json =
        method.equals("POST")
            ? HttpRequest.BodyPublishers.ofString(new Gson().toJson(body))
            : HttpRequest.BodyPublishers.noBody();
    HttpResponse<String> reply =
        http.send(
            HttpRequest.newBuilder(URI.create(session + path)).method(method, json).build(),
            HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException(path + " " + body + ": " + reply.body());
    }
    return JsonParser.parseString(reply.body()).getAsJsonObject().get("value");
  }

  @Override
  public void close() throws IOException {
    try {
      send("DELETE", "", Map.of());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      driver.descendants().forEach(ProcessHandle::destroy);
      driver.destroy();
      http.close();
    }
  }
}
