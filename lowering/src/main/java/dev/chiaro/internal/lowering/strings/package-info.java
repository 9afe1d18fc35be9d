/**
 * OSL's operations on strings: formatting, splitting, matching and hashing. They are pure, so the
 * compiler folds with the same code that the runtime calls.
 */
@NullMarked
package dev.chiaro.internal.lowering.strings;

import org.jspecify.annotations.NullMarked;
