/** Converts the colours of pixels, by Chiaro's own spaces or through OpenColorIO. */
@NullMarked
package dev.chiaro.internal.texture.color;

import org.jspecify.annotations.NullMarked;
