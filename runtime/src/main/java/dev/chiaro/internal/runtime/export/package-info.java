/** Exports a group as LLVM text with a C header, as {@code docs/export.md} describes. */
@NullMarked
package dev.chiaro.internal.runtime.export;

import org.jspecify.annotations.NullMarked;
