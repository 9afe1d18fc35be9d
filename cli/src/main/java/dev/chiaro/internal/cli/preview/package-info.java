/**
 * The page of {@code chiaro preview}, and its server. The page holds the values of the controls and
 * sends them with each request for a picture; the server holds the last group that compiled.
 */
@NullMarked
package dev.chiaro.internal.cli.preview;

import org.jspecify.annotations.NullMarked;
