package dev.chiaro.internal.testsuite.tools;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Times the preview's first slider in a browser. {@code ci/bench-slider} runs it. */
final class SliderBenchmark {
  /** The times from moving the slider to the animation frame after the new picture is painted. */
  private static final String DRAG =
      """
      await (async () => {
        const slider = $("input[type=range]"), start = slider.valueAsNumber, times = [];
        for (let move = 1; move <= 30; move++) {
          const drawn = new Promise((resolve) => document.addEventListener("drawn", resolve, { once: true }));
          const before = performance.now();
          slider.value = start * (1 + move / 300);
          slider.dispatchEvent(new Event("input"));
          await drawn;
          await new Promise(requestAnimationFrame);
          times.push(Math.round(performance.now() - before));
        }
        slider.value = start;
        return times.sort((a, b) => a - b);
      })()
      """;

  private SliderBenchmark() {}

  /** The arguments are the paths of chiaro, Chromium and ChromeDriver, and then the shaders. */
  static void main(String[] args) throws IOException, InterruptedException {
    try (Browser browser = new Browser(Path.of(args[1]), Path.of(args[2]))) {
      System.out.println(
          "ms from slider to picture, median (worst) of 30 moves: at once, and 10 s later");
      for (String shader : List.of(args).subList(3, args.length)) {
        ProcessBuilder command = new ProcessBuilder(args[0], "preview", shader);
        // Each run starts from the shader's defaults, and leaves the user's values alone.
        command.environment().put("XDG_STATE_HOME", Files.createTempDirectory("chiaro").toString());
        Process preview = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try {
          browser.open(Browser.announced(preview, "(http://\\S+)"));
          browser.await("$('#status').textContent.startsWith('Drawn')");
          String first = drag(browser);
          Thread.sleep(Duration.ofSeconds(10));
          System.out.printf(
              "%-16s %-12s %s%n", Path.of(shader).getFileName(), first, drag(browser));
        } finally {
          preview.destroy();
        }
      }
    }
  }

  private static String drag(Browser browser) throws IOException, InterruptedException {
    JsonArray times = browser.evaluate(DRAG).getAsJsonArray();
    return times.get(times.size() / 2) + " (" + times.get(times.size() - 1) + ")";
  }
}
