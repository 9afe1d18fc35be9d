/** The instructions of x86-64 that the back end uses, and their bytes. It knows no IR. */
@NullMarked
package dev.chiaro.internal.x86.encode;

import org.jspecify.annotations.NullMarked;
