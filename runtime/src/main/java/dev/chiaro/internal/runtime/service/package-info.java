/**
 * What a running shader asks of its host: the interface that a renderer implements, and the state
 * of one thread's batch (journal, messages, closures, dictionaries). All strings here are byte
 * strings.
 */
@NullMarked
package dev.chiaro.internal.runtime.service;

import org.jspecify.annotations.NullMarked;
