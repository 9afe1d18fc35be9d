/** Writes the pictures that the commands make: TIFF, OpenEXR, PNG and JPEG. */
@NullMarked
package dev.chiaro.internal.texture.write;

import org.jspecify.annotations.NullMarked;
