package dev.chiaro.internal.testsuite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a JVM of its own on the classes under test. */
public final class Processes {
  private Processes() {}

  public static ProcessBuilder java(Class<?> main, String... arguments) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("../bin/lib/jvm.options").toAbsolutePath(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    words.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().put("CHIARO_WIDE_TIER", "loops");
    return builder;
  }
}
