package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.frontend.oso.Values;

/**
 * What a layer sets for one parameter. The flags replace those of the master's metadata.
 *
 * @param values of the parameter's own scalar type, component by component; those that a sized
 *     array lacks are zero, and {@link Values#NONE} keeps the default
 */
public record InstanceValue(Values values, boolean interpolated, boolean interactive) {}
