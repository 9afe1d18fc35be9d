/**
 * Closures: how calls meet the renderer's types, the trees that shading builds, and the flat lists
 * of lobes that the compiler can make in their place.
 */
@NullMarked
package dev.chiaro.internal.runtime.closure;

import org.jspecify.annotations.NullMarked;
