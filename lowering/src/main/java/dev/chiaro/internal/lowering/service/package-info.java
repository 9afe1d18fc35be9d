/**
 * Lowers the ops that need the host (printing, strings, spaces, closures, messages, attributes and
 * dictionaries) to calls of externals. {@link dev.chiaro.internal.lowering.service.ServiceOp} is
 * the contract with the runtime.
 */
@NullMarked
package dev.chiaro.internal.lowering.service;

import org.jspecify.annotations.NullMarked;
