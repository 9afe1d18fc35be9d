/** {@code chiaro} and its subcommands, one class each. */
@NullMarked
package dev.chiaro.internal.cli.chiaro;

import org.jspecify.annotations.NullMarked;
