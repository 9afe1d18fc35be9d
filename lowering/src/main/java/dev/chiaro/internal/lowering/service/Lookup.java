package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.IrValue;
import java.util.List;

/**
 * Values that the host may or may not have.
 *
 * @param found a bool
 */
public record Lookup(IrValue found, List<IrValue> values) {}
