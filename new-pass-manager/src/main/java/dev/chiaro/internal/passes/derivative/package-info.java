/** Forward-mode derivatives, made only where they are asked for. */
@NullMarked
package dev.chiaro.internal.passes.derivative;

import org.jspecify.annotations.NullMarked;
