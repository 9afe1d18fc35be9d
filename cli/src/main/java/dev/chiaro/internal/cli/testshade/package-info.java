/**
 * {@code testshade}: shades a grid, with the flags and the output of the reference's command. It
 * parses its flags by hand, as their order matters and it must start quickly.
 */
@NullMarked
package dev.chiaro.internal.cli.testshade;

import org.jspecify.annotations.NullMarked;
