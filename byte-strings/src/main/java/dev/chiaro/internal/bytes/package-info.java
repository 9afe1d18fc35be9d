/**
 * OSL's strings, which are bytes in no known encoding, and C's ways to read, escape and print them.
 * Everywhere else a {@code String} is text.
 */
@NullMarked
package dev.chiaro.internal.bytes;

import org.jspecify.annotations.NullMarked;
