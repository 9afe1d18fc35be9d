package dev.chiaro.internal.renderer.scene;

import dev.chiaro.Backend;
import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.runtime.kernel.DeviceKernel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds a scene's groups as the renderer wants them, and remembers what it made each from. */
public final class SceneGroups {
  private final List<String> outputs;
  private final Map<ShaderGroup, ShaderGroup.Builder> builders = new HashMap<>();
  private @Nullable Backend device;

  /** The groups will give those of the named outputs that they have. */
  public SceneGroups(List<String> outputs) {
    this.outputs = outputs;
  }

  /**
   * A group that is meant for a GPU is built for the processor, which displaces and shades the
   * background's table. The GPU gets all groups later, in one program.
   */
  public ShaderGroup build(ShaderGroup.Builder builder) {
    Backend meant = DeviceKernel.deviceOf(builder);
    if (meant != null) {
      device = meant;
      builder.backend(Backend.WIDE);
    }
    for (String name : outputs) {
      output(builder, name).ifPresent(builder::output);
    }
    ShaderGroup group = builder.flattenClosures().build();
    builders.put(group, builder);
    return group;
  }

  /** The GPU's back end that the groups were meant for, if any. */
  public Optional<Backend> device() {
    return Optional.ofNullable(device);
  }

  public ShaderGroup.Builder builderOf(ShaderGroup group) {
    return Objects.requireNonNull(builders.get(group));
  }

  /** What {@code name} or {@code layer.name} means in a group. */
  public Optional<LayerParameter> output(ShaderGroup group, String name) {
    return output(builderOf(group), name);
  }

  private static Optional<LayerParameter> output(ShaderGroup.Builder builder, String name) {
    return builder.find(name).stream().filter(found -> found.parameter().isOutput()).findFirst();
  }
}
