/** Compiles OSL source to {@code .oso}, and reads that back. It knows no IR. */
@NullMarked
package dev.chiaro.internal.frontend;

import org.jspecify.annotations.NullMarked;
