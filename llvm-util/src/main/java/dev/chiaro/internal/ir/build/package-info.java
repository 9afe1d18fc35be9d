/**
 * Making IR: the {@link dev.chiaro.internal.ir.build.LlvmUtil} builder, which folds as it emits,
 * and the rewriter that passes extend.
 */
@NullMarked
package dev.chiaro.internal.ir.build;

import org.jspecify.annotations.NullMarked;
