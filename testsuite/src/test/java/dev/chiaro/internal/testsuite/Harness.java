package dev.chiaro.internal.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.frontend.compile.CompileOptions;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the commands in this process. Whatever it shades, it shades unoptimised, optimised, on each
 * back end and, unless that is refused, as PTX. All must print the same, and NVIDIA's assembler
 * must take the PTX.
 */
public final class Harness {
  /** A command's exit status, and its two streams as one. */
  public record Result(int status, String text) {}

  private static final List<String> MODES =
      List.of("-O0", "-O2", "--batched", "--backend bytecode", "--backend vectors");

  private final Path folder;

  /** A harness that keeps its shaders in a test's temporary folder. */
  public Harness(Path folder) {
    this.folder = folder;
  }

  public static Result command(String name, String... args) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(bytes, true, UTF_8);
    int status = Main.run(name, args, stream, stream);
    return new Result(status, bytes.toString(UTF_8));
  }

  /** A file or folder among the test resources, such as {@code bench}. */
  public static Path resource(String name) {
    try {
      return Path.of(Harness.class.getResource("/" + name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  /** Compiles source, as if it were {@code test.osl}, so that it can be shaded by its name. */
  public Harness add(String source) {
    SourceFile file = new SourceFile("test.osl", ByteString.of(source));
    Master master = ShaderCompiler.compile(file, CompileOptions.DEFAULT).result();
    try {
      Files.write(
          folder.resolve(master.name() + ".oso"), OsoWriter.write(master, "").toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Runs {@code testshade} in each mode. */
  public Result testshade(String... args) {
    Result first = null;
    for (String mode : MODES) {
      Result result = testshade(List.of(mode.split(" ", 0)), args);
      first = first == null ? result : first;
      assertEquals(first, result, mode + " differs from " + MODES.getFirst());
    }
    Result asPtx = testshade(List.of("--backend", Gpus.flag(Gpus.one()), "--saveptx"), args);
    assembleSavedPtx();
    if (!asPtx.text().endsWith(" cannot run on a GPU\n")) {
      assertEquals(first, asPtx, "the GPU differs from " + MODES.getFirst());
    }
    return first;
  }

  private Result testshade(List<String> mode, String... args) {
    List<String> words = new ArrayList<>(mode);
    words.addAll(List.of("--options", "searchpath:shader=\"" + folder + "\""));
    words.addAll(List.of("--allow-writes", folder.toString()));
    words.addAll(List.of(args));
    return command("testshade", words.toArray(String[]::new));
  }

  /** The pointer mode leaves no trace in PTX, so the second run of the tests assembles none. */
  private void assembleSavedPtx() {
    try (DirectoryStream<Path> saved = Files.newDirectoryStream(Path.of(""), "*_0.ptx")) {
      for (Path file : saved) {
        String ptx = Files.readString(file);
        Files.delete(file);
        if (Ptxas.isInstalled() && System.getenv("CHIARO_POINTERS") == null) {
          Ptxas.assemble(ptx, folder);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a successful run prints, less the blank lines at its end. Spaces part the arguments. */
  public String shade(String arguments) {
    Result result = testshade(arguments.strip().split(" +", -1));
    assertEquals(0, result.status(), result.text());
    return result.text().stripTrailing();
  }

  /** What statements print as the body of a shader, at one point. */
  public String body(String statements) {
    return body("", statements);
  }

  /** The same with further flags, such as {@code -g 3 1}. The statements start on line 1. */
  public String body(String flags, String statements) {
    return add("shader test() { " + statements + "\n}").shade(flags + " test");
  }
}
