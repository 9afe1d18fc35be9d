/** The drop-in {@code oslinfo}, which lists the parameters of a compiled shader. */
@NullMarked
package dev.chiaro.internal.cli.oslinfo;

import org.jspecify.annotations.NullMarked;
