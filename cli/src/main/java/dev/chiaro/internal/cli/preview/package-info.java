/**
 * The page of {@code chiaro preview}, and its server. Each open page holds the values of its own
 * controls and sends them with each request. The server holds the last group that compiled, and
 * keeps the values that were last set for the next page that opens.
 */
@NullMarked
package dev.chiaro.internal.cli.preview;

import org.jspecify.annotations.NullMarked;
