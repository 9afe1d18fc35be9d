/** The drop-in {@code oslc}, which compiles OSL source to {@code .oso}. */
@NullMarked
package dev.chiaro.internal.cli.oslc;

import org.jspecify.annotations.NullMarked;
