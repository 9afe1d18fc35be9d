package dev.chiaro.internal.cli.grid;

import dev.chiaro.ClosureType;
import dev.chiaro.RendererServices;
import org.jspecify.annotations.Nullable;

/** A grid, and what its shaders find around it. */
public sealed interface Surroundings permits GridScene, SquareScene {
  Grid grid();

  /** The services for one thread. */
  RendererServices newRenderer();

  /** The closure of that name, or null if there is none. */
  @Nullable ClosureType closure(String name);
}
