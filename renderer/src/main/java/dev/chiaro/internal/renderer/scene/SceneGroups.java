package dev.chiaro.internal.renderer.scene;

import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Builds a scene's groups as the renderer wants them, and remembers what it made each from. */
public final class SceneGroups {
  private final List<String> outputs;
  private final Map<ShaderGroup, ShaderGroup.Builder> builders = new HashMap<>();

  /** The groups will give those of the named outputs that they have. */
  public SceneGroups(List<String> outputs) {
    this.outputs = outputs;
  }

  public ShaderGroup build(ShaderGroup.Builder builder) {
    for (String name : outputs) {
      output(builder, name).ifPresent(builder::output);
    }
    ShaderGroup group = builder.flattenClosures().build();
    builders.put(group, builder);
    return group;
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
