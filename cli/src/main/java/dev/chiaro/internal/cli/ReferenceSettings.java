package dev.chiaro.internal.cli;

import dev.chiaro.Backend;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.bytes.Cursor;
import java.nio.file.Path;

/**
 * The environment variables by which the reference's test suite overrides the flags of its
 * commands.
 */
public final class ReferenceSettings {
  private ReferenceSettings() {}

  public static int number(String variable, int absent) {
    Integer number = new Cursor(System.getenv().getOrDefault(variable, "")).takeInt();
    return number == null ? absent : number;
  }

  public static Backend backend(boolean optix, boolean batched) {
    if (number("TESTSHADE_OPTIX", optix ? 1 : 0) != 0) {
      return Backend.OPTIX;
    }
    return number("TESTSHADE_BATCHED", batched ? 1 : 0) != 0 ? Backend.WIDE : Backend.SCALAR;
  }

  /** Sets what later flags may override. {@code level} is that of {@code -O}, or -1. */
  public static ShadingSystem.Builder begin(ShadingSystem.Builder setup, int level) {
    setup.options(System.getenv().getOrDefault("OSL_OPTIONS", "")).allowWrites(Path.of(""));
    int chosen = number("TESTSHADE_OPT", level);
    return chosen < 0 ? setup : setup.option("optimize", Integer.toString(chosen));
  }
}
