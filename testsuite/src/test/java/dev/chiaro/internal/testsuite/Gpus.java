package dev.chiaro.internal.testsuite;

import dev.chiaro.Backend;
import dev.chiaro.internal.ir.exec.Engine;
import dev.chiaro.internal.optix.GpuBackend;
import dev.chiaro.internal.optix.ptx.Api;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The ways to the device that tests take: both, unless the property {@code chiaro.gpu} names one.
 */
public final class Gpus {
  /** For {@code @MethodSource}. */
  public static final String BACKENDS = "dev.chiaro.internal.testsuite.Gpus#backends";

  private Gpus() {}

  public static List<Backend> backends() {
    return Arrays.stream(System.getProperty("chiaro.gpu", "cuda,optix").split(",", -1))
        .map(name -> Backend.valueOf(name.toUpperCase(Locale.ROOT)))
        .toList();
  }

  /** For a test that takes one way only. */
  public static Backend one() {
    return backends().getLast();
  }

  public static String flag(Backend backend) {
    return backend.name().toLowerCase(Locale.ROOT);
  }

  static Engine engine(Backend backend) {
    return GpuBackend.of(Api.valueOf(backend.name()));
  }
}
