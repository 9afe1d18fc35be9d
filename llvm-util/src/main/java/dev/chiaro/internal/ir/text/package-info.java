/** The text form of the IR, printed and parsed. */
@NullMarked
package dev.chiaro.internal.ir.text;

import org.jspecify.annotations.NullMarked;
