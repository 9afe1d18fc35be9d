/** Reads and writes numbers and words, as the formats of OSL spell them. */
@NullMarked
package dev.chiaro.internal.frontend.text;

import org.jspecify.annotations.NullMarked;
