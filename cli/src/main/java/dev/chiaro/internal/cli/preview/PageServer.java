package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.ImageFormat;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Serves the page on the loopback address. No route names a file.
 *
 * <table>
 *   <caption>Routes</caption>
 *   <tr><td>{@code GET /}, and the page's scripts and style<td>From the jar
 *   <tr><td>{@code GET /state?VERSION}<td>JSON, once there is a version other than that
 *   <tr><td>{@code GET /images}<td>The names of the images near the shader
 *   <tr><td>{@code GET} and {@code POST /kept}<td>The {@link KeptValues}
 *   <tr><td>{@code POST /frame}<td>A {@link PagePicture} for a {@link FrameRequest}; 409 if overtaken
 *   <tr><td>{@code POST /picture.png} and {@code .exr}<td>The same picture as a file
 *   <tr><td>{@code POST /look} and {@code /flags}<td>Saves the {@link Look}, or gives its flags
 * </table>
 */
public final class PageServer implements AutoCloseable {
  private static final int MOST_REQUEST_BYTES = 1 << 20;
  private static final Pattern ASSET = Pattern.compile("GET /([a-z]+\\.(?:js|css))");

  /**
   * A file's own port lies in this range, below those that systems give to outgoing connections.
   */
  private static final int FIRST_OWN_PORT = 20_000;

  private static final int OWN_PORTS = 10_000;
  private static final String BYTES = "application/octet-stream";
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Reply(int status, String type, byte[] body) {
    static Reply text(int status, String text) {
      return new Reply(status, TEXT, (text + "\n").getBytes(UTF_8));
    }

    static Reply json(Object value) {
      return new Reply(200, "application/json", new Gson().toJson(value).getBytes(UTF_8));
    }
  }

  private final Studio studio;
  private final KeptValues kept;
  private final HttpServer server;

  /**
   * Starts to listen.
   *
   * @param port 0 for any free one, and null for the file's own or, if that is taken, any other
   */
  public PageServer(Studio studio, @Nullable Integer port) {
    this.studio = studio;
    kept = new KeptValues(studio.identity);
    // Otherwise each picture waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = port != null ? listen(port) : listenFor(studio.identity);
    server.setExecutor(Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()));
    server.createContext("/", this::answer);
    server.start();
  }

  private static HttpServer listenFor(Path file) {
    try {
      return listen(FIRST_OWN_PORT + Math.floorMod(file.toString().hashCode(), OWN_PORTS));
    } catch (DiagnosticException _) {
      return listen(0);
    }
  }

  private static HttpServer listen(int port) {
    try {
      return HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new DiagnosticException("cannot listen on port " + port + ": " + e.getMessage());
    }
  }

  public String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply =
          isOwn(exchange.getRequestHeaders())
              ? reply(exchange)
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

  private Reply reply(HttpExchange exchange) throws IOException, InterruptedException {
    byte[] body = exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1);
    if (body.length > MOST_REQUEST_BYTES) {
      return Reply.text(413, "the request passes the limit of 1 MiB");
    }
    try {
      return route(exchange.getRequestMethod(), exchange.getRequestURI(), body);
    } catch (CancellationException _) {
      return Reply.text(409, "the request was overtaken by a change");
    } catch (IllegalArgumentException e) {
      return Reply.text(400, "error: " + e.getMessage());
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return Reply.text(422, Main.describe(e));
    }
  }

  private Reply route(String method, URI uri, byte[] body)
      throws IOException, InterruptedException {
    String route = method + " " + uri.getRawPath();
    Supplier<FrameRequest> shown = () -> parse(body, FrameRequest.class);
    return switch (route) {
      case "GET /" -> resource("index.html");
      case "GET /state" -> Reply.json(studio.state(String.valueOf(uri.getRawQuery())));
      case "GET /images" -> Reply.json(studio.images());
      case "GET /kept" -> Reply.json(kept.read());
      case "POST /kept" -> {
        kept.write(parse(body, KeptValues.Entries.class));
        yield Reply.text(200, "kept");
      }
      case "POST /frame" -> new Reply(200, BYTES, studio.draw(shown.get()));
      case "POST /picture.png" ->
          new Reply(200, "image/png", studio.download(shown.get(), ImageFormat.PNG));
      case "POST /picture.exr" ->
          new Reply(200, BYTES, studio.download(shown.get(), ImageFormat.EXR));
      case "POST /look" -> Reply.json(studio.save(shown.get()));
      case "POST /flags" -> Reply.json(studio.flags(shown.get()));
      default -> {
        Matcher asset = ASSET.matcher(route);
        yield asset.matches() ? resource(asset.group(1)) : notFound();
      }
    };
  }

  private static <T> T parse(byte[] body, Class<T> type) {
    try {
      return Objects.requireNonNull(new Gson().fromJson(new String(body, UTF_8), type));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("the request is malformed", e);
    }
  }

  private static Reply resource(String name) throws IOException {
    String type = name.endsWith(".js") ? "javascript" : name.substring(name.indexOf('.') + 1);
    try (InputStream in = PageServer.class.getResourceAsStream(name)) {
      return in == null
          ? notFound()
          : new Reply(200, "text/" + type + "; charset=utf-8", in.readAllBytes());
    }
  }

  private static Reply notFound() {
    return Reply.text(404, "there is no such page");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
