package dev.chiaro.internal.optix.driver;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;

/** Finds the driver's shared libraries. */
@FunctionalInterface
public interface Libraries {
  @SuppressWarnings("restricted")
  Libraries SYSTEM = name -> SymbolLookup.libraryLookup(name, Arena.global());

  /**
   * Opens one for good.
   *
   * @throws IllegalArgumentException if it is not there
   */
  SymbolLookup open(String name);
}
