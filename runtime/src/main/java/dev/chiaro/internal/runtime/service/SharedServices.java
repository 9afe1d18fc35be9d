package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.image.ImageSettings;
import dev.chiaro.internal.runtime.image.Images;
import java.util.Map;

/** What the services of all threads of a shading system share. */
public record SharedServices(ClosureCatalog closures, PointClouds pointClouds, Images images) {
  /** No closures, and files that may be read but not written. */
  public static SharedServices plain() {
    return new SharedServices(
        new ClosureCatalog(Map.of(), false), new PointClouds(), new Images(ImageSettings.DEFAULT));
  }
}
