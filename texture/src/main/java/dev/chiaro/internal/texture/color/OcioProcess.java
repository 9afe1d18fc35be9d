package dev.chiaro.internal.texture.color;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.ColorConfig.Route;
import dev.chiaro.internal.texture.color.OcioServer.Part;
import dev.chiaro.internal.texture.color.OcioServer.Request;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Talks to an {@link OcioServer} in a JVM of its own. OpenColorIO has only a C++ interface and
 * reports by exceptions, which Java cannot catch: in this process a bad config would end the host.
 * The server starts at the first request, and is let go when it has been idle for a while.
 */
@SuppressWarnings("EnumOrdinal") // Both ends run the same classes.
final class OcioProcess {
  private static final int IDLE_SECONDS = 10;
  private static final int BUFFER = 1 << 16;

  /** What the C++ runtime prints before the message of an exception that ends the process. */
  private static final String MESSAGE_MARK = "what():";

  private record Link(Process process, DataOutputStream out, DataInputStream in) {}

  @FunctionalInterface
  private interface Exchange<T> {
    T run(DataOutputStream out, DataInputStream in) throws IOException;
  }

  private final String config;
  private @Nullable Link link;
  private long requests;

  /** Why the config cannot be used at all. It is kept, so that each name does not try anew. */
  private @Nullable String fault;

  OcioProcess(String config) {
    this.config = config;
  }

  String text(Request request, String... arguments) {
    return ask(
        request,
        (out, in) -> {
          for (String argument : arguments) {
            out.writeUTF(argument);
          }
          out.flush();
          return in.readUTF();
        });
  }

  List<Part> parts(Route route) {
    return ask(
        Request.PARTS,
        (out, in) -> {
          write(route, out);
          out.flush();
          List<Part> parts = new ArrayList<>();
          for (int count = in.readInt(); count > 0; count--) {
            parts.add(Part.read(in));
          }
          return parts;
        });
  }

  /** Runs one of the {@link #parts} of a route, or {@link OcioServer#WHOLE}. */
  void convert(Route route, int part, float[] colors, int count) {
    byte[] bytes = new byte[3 * Float.BYTES * count];
    FloatBuffer floats = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asFloatBuffer();
    floats.put(0, colors, 0, 3 * count);
    var _ =
        ask(
            Request.CONVERT,
            (out, in) -> {
              write(route, out);
              out.writeInt(part);
              out.writeInt(count);
              out.write(bytes);
              out.flush();
              in.readFully(bytes);
              return floats.get(0, colors, 0, 3 * count);
            });
  }

  private static void write(Route route, DataOutputStream out) throws IOException {
    out.writeUTF(route.from());
    out.writeUTF(route.to());
    out.writeUTF(route.view());
  }

  private synchronized <T> T ask(Request request, Exchange<T> exchange) {
    Link open = link != null ? link : start();
    requests++;
    try {
      open.out.writeByte(request.ordinal());
      return exchange.run(open.out, open.in);
    } catch (IOException e) {
      link = null;
      throw failure(lastWords(open.process));
    }
  }

  private Link start() {
    if (fault == null && !config.startsWith("ocio://") && !new File(config).isFile()) {
      fault = "there is no such file";
    }
    if (fault != null) {
      throw failure(fault);
    }
    Process process;
    try {
      process = command().start();
    } catch (IOException | URISyntaxException e) {
      throw failure("no JVM could be started for OpenColorIO: " + e.getMessage());
    }
    Link started =
        new Link(
            process,
            new DataOutputStream(new BufferedOutputStream(process.getOutputStream(), BUFFER)),
            new DataInputStream(new BufferedInputStream(process.getInputStream(), BUFFER)));
    try {
      started.out.writeUTF(config);
      started.out.flush();
      var _ = started.in.readBoolean();
    } catch (IOException e) {
      fault = lastWords(process);
      throw failure(fault);
    }
    link = started;
    stopIfIdle(started, -1);
    return started;
  }

  private static ProcessBuilder command() throws URISyntaxException {
    URI classes = OcioServer.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xmn16m",
            "-Xlog:disable",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            Path.of(classes).toString(),
            OcioServer.class.getName());
    // Nothing else may be printed, and a host's agents and debuggers are not for this JVM.
    builder.environment().put("OCIO_LOGGING_LEVEL", "none");
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder;
  }

  private synchronized void stopIfIdle(Link watched, long requestsBefore) {
    if (!watched.equals(link)) {
      return;
    } else if (requests == requestsBefore) {
      link = null;
      watched.process.destroy();
      return;
    }
    long now = requests;
    CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> stopIfIdle(watched, now));
  }

  private static String lastWords(Process process) {
    try (InputStream errors = process.getErrorStream()) {
      process.onExit().completeOnTimeout(process, IDLE_SECONDS, TimeUnit.SECONDS).join();
      String text = new String(errors.readNBytes(errors.available()), StandardCharsets.UTF_8);
      int mark = text.indexOf(MESSAGE_MARK);
      String words = text.substring(mark < 0 ? 0 : mark + MESSAGE_MARK.length()).strip();
      return words.isEmpty()
          ? "OpenColorIO stopped without a message"
          : words.replaceAll("\\s+", " ");
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    } finally {
      process.destroy();
    }
  }

  private DiagnosticException failure(String cause) {
    return new DiagnosticException("cannot use the color config \"" + config + "\": " + cause);
  }
}
