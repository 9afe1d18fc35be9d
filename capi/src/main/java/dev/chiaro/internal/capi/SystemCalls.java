package dev.chiaro.internal.capi;

import dev.chiaro.Shader;
import dev.chiaro.internal.capi.Structs.SystemOptions;

/** The functions of {@code chiaro.h} on shading systems. */
public final class SystemCalls {
  private SystemCalls() {}

  public static HostedSystem systemNew(SystemOptions options) {
    return new HostedSystem(options);
  }

  public static String systemWarnings(HostedSystem system) {
    return system.takeWarnings();
  }

  public static void systemRegister(HostedSystem system, String name, Shader shader) {
    system.api.register(name, shader);
  }

  public static Shader systemLoad(HostedSystem system, String name) {
    return system.api.load(name);
  }

  public static void systemInvalidateImage(HostedSystem system, String name) {
    if (name.isEmpty()) {
      system.api.invalidateChangedImages();
    } else {
      system.api.invalidateImage(name);
    }
  }

  public static void systemSaveClouds(HostedSystem system) {
    system.api.savePointClouds();
  }
}
