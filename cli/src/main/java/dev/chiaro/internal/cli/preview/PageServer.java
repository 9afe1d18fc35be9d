package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;

/**
 * Serves the page on the loopback address. No part of a request ever names a file.
 *
 * <table>
 *   <caption>Routes</caption>
 *   <tr><td>{@code GET /}, and the page's script and style<td>From the jar
 *   <tr><td>{@code GET /state?VERSION}<td>JSON, once there is a version other than that
 *   <tr><td>{@code POST /frame}<td>A {@link PagePicture} for a {@link FrameRequest}; 409 if overtaken
 * </table>
 */
public final class PageServer implements AutoCloseable {
  private static final int MOST_REQUEST_BYTES = 1 << 20;
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(int status, String type, byte[] body) {
    static Reply text(int status, String text) {
      return new Reply(status, TEXT, (text + "\n").getBytes(UTF_8));
    }
  }

  private final Studio studio;
  private final HttpServer server;

  /** Starts to listen; on any free port if that is 0. */
  public PageServer(Studio studio, int port) {
    this.studio = studio;
    // Otherwise each picture waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server =
          HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new DiagnosticException("cannot listen on port " + port + ": " + e.getMessage());
    }
    server.setExecutor(Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()));
    server.createContext("/", this::answer);
    server.start();
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply =
          isOwn(exchange.getRequestHeaders())
              ? route(exchange)
              : Reply.text(403, "only the preview's own page may ask");
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type());
      headers.set("Content-Security-Policy", POLICY);
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cache-Control", "no-store");
      exchange.sendResponseHeaders(reply.status(), reply.body().length);
      exchange.getResponseBody().write(reply.body());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Another site can reach a loopback port through the user's browser, either from its own origin
   * or by pointing its name at this address.
   */
  private boolean isOwn(Headers headers) {
    int port = server.getAddress().getPort();
    List<String> hosts = headers.getOrDefault("Host", List.of());
    return hosts.size() == 1
        && List.of("127.0.0.1:" + port, "localhost:" + port).contains(hosts.getFirst())
        && headers.getOrDefault("Origin", List.of()).stream()
            .allMatch(("http://" + hosts.getFirst())::equals)
        && List.of("none", "same-origin")
            .containsAll(headers.getOrDefault("Sec-Fetch-Site", List.of()));
  }

  private Reply route(HttpExchange exchange) throws IOException, InterruptedException {
    URI uri = exchange.getRequestURI();
    return switch (exchange.getRequestMethod() + " " + uri.getRawPath()) {
      case "GET /" -> resource("index.html", "text/html");
      case "GET /page.css" -> resource("page.css", "text/css");
      case "GET /page.js" -> resource("page.js", "text/javascript");
      case "GET /controls.js" -> resource("controls.js", "text/javascript");
      case "GET /picture.js" -> resource("picture.js", "text/javascript");
      case "GET /state" ->
          new Reply(
              200,
              "application/json",
              new Gson().toJson(studio.state(String.valueOf(uri.getRawQuery()))).getBytes(UTF_8));
      case "POST /frame" -> frame(exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1));
      default -> Reply.text(404, "there is no such page");
    };
  }

  private Reply frame(byte[] body) {
    if (body.length > MOST_REQUEST_BYTES) {
      return Reply.text(413, "the request passes the limit of 1 MiB");
    }
    FrameRequest request;
    try {
      request =
          Objects.requireNonNull(new Gson().fromJson(new String(body, UTF_8), FrameRequest.class));
    } catch (RuntimeException _) {
      return Reply.text(400, "the request is malformed");
    }
    try {
      return new Reply(200, "application/octet-stream", studio.draw(request));
    } catch (CancellationException _) {
      return Reply.text(409, "the request was overtaken");
    } catch (IllegalArgumentException e) {
      return Reply.text(400, "error: " + e.getMessage());
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return Reply.text(422, Main.describe(e));
    }
  }

  private static Reply resource(String name, String type) throws IOException {
    try (InputStream in = Objects.requireNonNull(PageServer.class.getResourceAsStream(name))) {
      return new Reply(200, type + "; charset=utf-8", in.readAllBytes());
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
