/**
 * What closures mean. {@link dev.chiaro.internal.renderer.bsdf.ClosureReader} turns the closure of
 * a point into emission, a medium and a weighted sum of lobes, each of a published model.
 */
@NullMarked
package dev.chiaro.internal.renderer.bsdf;

import org.jspecify.annotations.NullMarked;
