/**
 * What lowering is given, an immutable and already checked description of a shader group, and the
 * names of the roots by which the host then talks to the lowered code.
 */
@NullMarked
package dev.chiaro.internal.lowering.group;

import org.jspecify.annotations.NullMarked;
