/**
 * The lexer and the C preprocessor. The parser pulls tokens from a {@link
 * dev.chiaro.internal.frontend.preprocess.Preprocessor} one at a time; each knows its place and the
 * macro uses that produced it.
 */
@NullMarked
package dev.chiaro.internal.frontend.preprocess;

import org.jspecify.annotations.NullMarked;
