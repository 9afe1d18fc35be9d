/**
 * Gives registers to the values of one function and writes its code, in a single pass over a list
 * of {@link dev.chiaro.internal.x86.allocate.MachineStep}s.
 *
 * <p>The steps are in SSA form and come from structured code. So a value lives from its definition
 * to its last use, or to the end of a loop that it was brought into, and a list of its uses says
 * all that the allocator needs.
 */
@NullMarked
package dev.chiaro.internal.x86.allocate;

import org.jspecify.annotations.NullMarked;
