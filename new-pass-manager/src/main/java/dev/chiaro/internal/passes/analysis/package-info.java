/** Facts about IR that several passes share. */
@NullMarked
package dev.chiaro.internal.passes.analysis;

import org.jspecify.annotations.NullMarked;
