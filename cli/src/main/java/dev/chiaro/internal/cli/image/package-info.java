/** Writes the pictures that the commands make: TIFF, OpenEXR, PNG and JPEG. */
@NullMarked
package dev.chiaro.internal.cli.image;

import org.jspecify.annotations.NullMarked;
