/**
 * The OSO model: a compiled shader as immutable values, and its {@code .oso} text form.
 *
 * <p>A {@link dev.chiaro.internal.frontend.oso.Master} is a table of symbols and a flat list of ops
 * whose jumps mark nested regions. Names and string values are byte strings, one char per byte.
 */
@NullMarked
package dev.chiaro.internal.frontend.oso;

import org.jspecify.annotations.NullMarked;
