/**
 * Mistakes in a user's input, as data with source spans. {@link
 * dev.chiaro.internal.frontend.diag.DiagnosticException} is the one user-error type; any other
 * exception is a bug in Chiaro.
 */
@NullMarked
package dev.chiaro.internal.frontend.diag;

import org.jspecify.annotations.NullMarked;
