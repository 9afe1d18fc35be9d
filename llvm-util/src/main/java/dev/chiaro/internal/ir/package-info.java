/**
 * The IR: structured SSA over scalars and SIMD lanes, with typed accesses to named memory roots. It
 * knows no OSL. {@code docs/ir.md} is its specification.
 */
@NullMarked
package dev.chiaro.internal.ir;

import org.jspecify.annotations.NullMarked;
