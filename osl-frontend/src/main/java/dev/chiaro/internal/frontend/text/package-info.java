/**
 * OSL's operations on byte strings: formatting, parsing, splitting, matching and hashing. They are
 * pure, so the compiler folds with the same code that runs.
 */
@NullMarked
package dev.chiaro.internal.frontend.text;

import org.jspecify.annotations.NullMarked;
