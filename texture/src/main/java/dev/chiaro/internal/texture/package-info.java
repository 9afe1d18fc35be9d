/**
 * The image cache: finds files by name, and keeps their texels as tiles within a budget. The
 * filters that read it are in the built-in library.
 */
@NullMarked
package dev.chiaro.internal.texture;

import org.jspecify.annotations.NullMarked;
