/**
 * The scalar back end: IR becomes JVM methods that shade one point, each small enough for the JIT
 * to compile.
 */
@NullMarked
package dev.chiaro.internal.runtime.scalar;

import org.jspecify.annotations.NullMarked;
