/** Reads the headers and decodes the pixels of image files. */
@NullMarked
package dev.chiaro.internal.texture.file;

import org.jspecify.annotations.NullMarked;
