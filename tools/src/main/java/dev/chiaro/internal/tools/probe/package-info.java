/**
 * The tracer and the profiler. Each has calls of its own externals added to a group as it is
 * lowered, and then runs it as any other, so they need nothing of the passes or the back ends.
 */
@NullMarked
package dev.chiaro.internal.tools.probe;

import org.jspecify.annotations.NullMarked;
