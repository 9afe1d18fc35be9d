package dev.chiaro.internal.runtime.group;

/** A parameter of a layer, by the layer's index and the parameter's among its master's symbols. */
public record ParameterRef(int layer, int symbol) {}
