package dev.chiaro.internal.testsuite.tools;

import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.testsuite.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Starts {@code chiaro} as a process of its own, from the classes under test. */
final class Commands {
  private Commands() {}

  static Process start(String... arguments) throws IOException {
    ProcessBuilder builder = Processes.java(Main.class, "chiaro");
    builder.command().addAll(List.of(arguments));
    builder
        .environment()
        .put("XDG_STATE_HOME", Path.of("target/state").toAbsolutePath().toString());
    return builder.start();
  }
}
