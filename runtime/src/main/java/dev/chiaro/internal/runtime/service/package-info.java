/**
 * Serves a running shader: asks the renderer, and holds the state of one thread's batch (journal,
 * messages, closures, dictionaries). Strings are byte strings, but for those that a host sees.
 */
@NullMarked
package dev.chiaro.internal.runtime.service;

import org.jspecify.annotations.NullMarked;
