/** What the names of colour spaces mean, to shaders, textures and written pictures alike. */
@NullMarked
package dev.chiaro.internal.lowering.color;

import org.jspecify.annotations.NullMarked;
