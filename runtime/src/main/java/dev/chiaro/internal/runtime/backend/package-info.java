/** Finds the back ends, which lie in later modules, and chooses among them. */
@NullMarked
package dev.chiaro.internal.runtime.backend;

import org.jspecify.annotations.NullMarked;
