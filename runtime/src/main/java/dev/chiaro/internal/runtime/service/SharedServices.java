package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.image.Images;

/** What the services of all threads of a shading system share. */
public record SharedServices(ClosureCatalog closures, PointClouds pointClouds, Images images) {}
