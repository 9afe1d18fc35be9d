/** Point clouds: their files, the search for near points, and the points that shaders write. */
@NullMarked
package dev.chiaro.internal.runtime.cloud;

import org.jspecify.annotations.NullMarked;
