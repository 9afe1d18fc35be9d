/** What the runtime needs of the module that reads and caches images. */
@NullMarked
package dev.chiaro.internal.runtime.image;

import org.jspecify.annotations.NullMarked;
