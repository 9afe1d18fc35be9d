package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridScene;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.optix.Devices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The parts of {@code ci/gpu-check} that are no tests. Each prints lines of its report. All times
 * are end to end: from the host's call until the picture is in the host's memory.
 */
public final class GpuTimes {
  private static final int RUNS = 5;

  private GpuTimes() {}

  /** Takes {@code probe}, {@code bakes SIDE} or {@code render SCENE SIZE SAMPLES FOLDER}. */
  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "probe" -> probe();
      case "bakes" -> bakes(Integer.parseInt(args[1]));
      default -> render(args[1], args[2], Integer.parseInt(args[3]), Path.of(args[4]));
    }
  }

  private static void probe() {
    try {
      bake("clouds", Gpus.one(), Grid.ofPixels(1, 1), true, 1).shade();
      System.out.println("works on " + Devices.chosen().traits().name());
    } catch (ShaderException | DiagnosticException e) {
      System.out.println(e.getMessage());
      System.exit(1);
    }
  }

  static GridShader bake(String name, Backend backend, Grid grid, boolean hasPicture, int threads) {
    ShaderGroup.Builder group =
        Samples.benchmark(Samples.newSystem().backend(backend).build(), name);
    List<Picture> pictures =
        hasPicture ? List.of(new Picture(group.find("Cout").getFirst(), grid)) : List.of();
    return new GridShader(
        group.build(), new GridScene(grid), pictures, threads, _ -> {}, new Cancellation());
  }

  private static void bakes(int side) {
    Grid grid = Grid.ofPixels(side, side);
    System.out.printf(
        "%n%d x %d points through %s. The aim for clouds is 100.%n%n", side, side, Gpus.one());
    System.out.println(
        "| Shader | First, with compiling, ms | Later, ms | One core, ms | Core over later |\n|---|---|---|---|---|");
    for (String name : List.of("clouds", "blobs", "cobbles", "hammered", "ocean")) {
      try {
        long start = System.nanoTime();
        GridShader onGpu = bake(name, Gpus.one(), grid, true, 0);
        onGpu.shade();
        double first = (System.nanoTime() - start) / 1e6;
        double later = best(onGpu, RUNS);
        double core = best(bake(name, Backend.WIDE, grid, true, 1), 1);
        System.out.printf(
            Locale.ROOT,
            "| %s | %.0f | %.1f | %.0f | %.1f |%n",
            name,
            first,
            later,
            core,
            core / later);
      } catch (ShaderException | DiagnosticException e) {
        System.out.printf("| %s | %s |%n", name, e.getMessage());
      }
    }
  }

  private static double best(GridShader shader, int runs) {
    long best = Long.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      shader.shade();
      best = Math.min(best, System.nanoTime() - start);
    }
    return best / 1e6;
  }

  /** The processor's time for the long render is that of two short ones, carried on in a line. */
  private static void render(String scene, String size, int samples, Path folder)
      throws IOException {
    String way = Gpus.flag(Gpus.one());
    int few = Math.max(samples / 512, 1);
    Path onCpu = folder.resolve("short-cpu.exr");
    Path onGpu = folder.resolve("short-" + way + ".exr");
    var _ = seconds(scene, size, 1, "wide", onCpu);
    double shorter = seconds(scene, size, few, "wide", onCpu);
    double longer = seconds(scene, size, 3 * few, "wide", onCpu);
    double first = seconds(scene, size, 3 * few, way, onGpu);
    System.out.printf(
        Locale.ROOT,
        "%n%s at %s through %s%n- %d samples: %.1f s with compiling, and %.1f s on two cores. The pictures %s.%n",
        Path.of(scene).getFileName(),
        size,
        way,
        3 * few,
        first,
        longer,
        Files.mismatch(onCpu, onGpu) < 0
            ? "have the same bits"
            : "DIFFER in " + differing(onCpu, onGpu));
    double cores = shorter + (longer - shorter) * (samples - few) / (2 * few);
    double gpu = seconds(scene, size, samples, way, folder.resolve("long-" + way + ".png"));
    System.out.printf(
        Locale.ROOT,
        "- %d samples: %.1f s, and about %.0f s on two cores, which is %.1f times as long. The aim is 50.%n",
        samples,
        gpu,
        cores,
        cores / gpu);
  }

  /** The files are not compressed, so each word that differs is a sample of a pixel. */
  private static String differing(Path a, Path b) throws IOException {
    byte[] first = Files.readAllBytes(a);
    byte[] second = Files.readAllBytes(b);
    long words =
        IntStream.range(0, Math.min(first.length, second.length) / Float.BYTES)
            .filter(
                word ->
                    !Arrays.equals(first, 4 * word, 4 * word + 4, second, 4 * word, 4 * word + 4))
            .count();
    return words + " of about " + first.length / Float.BYTES + " values";
  }

  private static double seconds(
      String scene, String size, int samples, String backend, Path picture) {
    List<String> line =
        new ArrayList<>(
            List.of(
                "render",
                scene,
                "--size",
                size,
                "--samples",
                "" + samples,
                "--backend",
                backend,
                "-o",
                picture.toString()));
    if (backend.equals("wide")) {
      line.addAll(List.of("--threads", "2"));
    }
    if (picture.toString().endsWith(".exr")) {
      line.addAll(List.of("--depth", "float", "--compression", "none"));
    }
    long start = System.nanoTime();
    Harness.Result result = Harness.command("chiaro", line.toArray(String[]::new));
    if (result.status() != 0) {
      System.out.print(result.text());
      System.exit(1);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
