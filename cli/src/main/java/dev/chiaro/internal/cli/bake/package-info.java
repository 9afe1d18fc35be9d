/** Shades the outputs of a group into maps, over the square or a mesh, a band of rows at a time. */
@NullMarked
package dev.chiaro.internal.cli.bake;

import org.jspecify.annotations.NullMarked;
