/** The entry point of the commands, and what they share. Each command has a package below. */
@NullMarked
package dev.chiaro.internal.cli;

import org.jspecify.annotations.NullMarked;
