package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.Value;
import java.util.List;

/**
 * Values that the host may or may not have.
 *
 * @param found a bool
 */
public record Lookup(Value found, List<Value> values) {}
