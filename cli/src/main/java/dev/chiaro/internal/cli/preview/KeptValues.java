package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values that the user has set for one file, in the user's own folder of program state. */
final class KeptValues {
  private static final String FORMAT = "chiaro-preview 1";

  /**
   * One control's value, with what it was set against. The page drops it once those change.
   *
   * @param initial null for a default that the shader computes
   */
  record Entry(String type, @Nullable JsonArray initial, JsonArray value) {
    Entry {
      Objects.requireNonNull(type);
      Objects.requireNonNull(value);
    }
  }

  /** The entries by the keys of their controls. */
  record Entries(Map<String, Entry> values) {
    Entries {
      values = Map.copyOf(values);
    }
  }

  private record Stored(String format, String file, Map<String, Entry> values) {}

  private final Path subject;
  private final Path store;

  /** {@code subject} is a real path. */
  KeptValues(Path subject) {
    this.subject = subject;
    String chosen = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path state = chosen.startsWith("/") ? Path.of(chosen) : Path.of(home, ".local", "state");
    UUID name = UUID.nameUUIDFromBytes(subject.toString().getBytes(UTF_8));
    store = state.resolve("chiaro", "preview", name + ".json");
  }

  /**
   * Reads them; none if there is no file yet.
   *
   * @throws DiagnosticException if the file is unreadable
   */
  synchronized Entries read() {
    String cause = "it is not in the format " + FORMAT;
    try {
      Stored stored = new Gson().fromJson(Files.readString(store), Stored.class);
      if (FORMAT.equals(stored.format)) {
        return new Entries(stored.values);
      }
    } catch (NoSuchFileException _) {
      return new Entries(Map.of());
    } catch (IOException e) {
      cause = OutputFile.cause(e);
    } catch (RuntimeException _) {
      // Gson has several ways to say that the text is not of this shape.
    }
    throw new DiagnosticException("cannot keep values in \"" + store + "\": " + cause);
  }

  /** Replaces them, unless the file holds what this release cannot read. */
  synchronized void write(Entries entries) {
    read();
    try {
      Files.createDirectories(Objects.requireNonNull(store.getParent()));
    } catch (IOException e) {
      throw OutputFile.unwritable(store, e);
    }
    String json = new Gson().toJson(new Stored(FORMAT, subject.toString(), entries.values));
    OutputFile.write(store, json.getBytes(UTF_8));
  }
}
