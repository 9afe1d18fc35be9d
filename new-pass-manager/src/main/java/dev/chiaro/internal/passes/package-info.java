/** Pipelines: the list of passes by name, the default order of each level, and their text form. */
@NullMarked
package dev.chiaro.internal.passes;

import org.jspecify.annotations.NullMarked;
