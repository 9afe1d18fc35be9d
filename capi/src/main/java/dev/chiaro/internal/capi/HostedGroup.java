package dev.chiaro.internal.capi;

import dev.chiaro.ShaderGroup;

/** A {@code chiaro_group}. */
public record HostedGroup(HostedSystem system, ShaderGroup.Builder builder) {}
