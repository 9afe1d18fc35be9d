package dev.chiaro.internal.cli.grid;

import dev.chiaro.RendererServices;

/** A grid, and what its shaders find around it. */
public sealed interface Surroundings permits GridScene, SquareScene {
  Grid grid();

  /** The services for one thread. */
  RendererServices newRenderer();
}
