package dev.chiaro.internal.testsuite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.testsuite.Harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A folder in which a test writes files and runs commands on them. */
public record Desk(Path folder) {
  public Path path(String name) {
    return folder.resolve(name);
  }

  /** Writes a file, in whose text {@code @} stands for the folder. */
  public Path write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.writeString(path(name), text.replace("@", folder + "/"));
  }

  public String read(String name) throws IOException {
    return Files.readString(path(name));
  }

  /** Runs a command line. In it and in what is printed, {@code @} stands for the folder. */
  public Result run(String line) {
    String[] words = line.split(" +", -1);
    String[] args =
        Arrays.stream(words).skip(1).map(w -> w.replace("@", folder + "/")).toArray(String[]::new);
    Result result = Harness.command(words[0], args);
    return new Result(result.status(), result.text().replace(folder + "/", "@"));
  }

  /** What a line that must succeed prints. */
  public String ok(String line) {
    Result result = run(line);
    assertEquals(0, result.status(), result.text());
    return result.text();
  }

  public void assertFails(String line, String cause) {
    Result result = run(line);
    assertEquals(1, result.status(), result.text());
    assertTrue(result.text().contains(cause), result.text());
    assertFalse(result.text().contains("internal error"), result.text());
  }
}
