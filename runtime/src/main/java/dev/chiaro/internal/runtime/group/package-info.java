/** Finds shaders, and builds and checks groups of them, from calls or from serialized text. */
@NullMarked
package dev.chiaro.internal.runtime.group;

import org.jspecify.annotations.NullMarked;
