/**
 * The work of {@code chiaro test}. Each shader or group in a folder is a {@link
 * dev.chiaro.internal.cli.regression.ShaderCase}, whose stored values and pictures lie in a folder
 * called {@code expected} beside it.
 */
@NullMarked
package dev.chiaro.internal.cli.regression;

import org.jspecify.annotations.NullMarked;
