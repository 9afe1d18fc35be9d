package dev.chiaro.internal.renderer.trace;

import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.renderer.kernel.Layout;
import dev.chiaro.internal.renderer.kernel.Workbench;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneException;
import dev.chiaro.internal.renderer.scene.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a picture keeps of each path's first hit, beside its light. A path that hits nothing, or a
 * material that lacks an output, gives zeros.
 */
public final class PictureLayers {
  /** A layer, which has 1 channel or 3. */
  public record Layer(String name, int channels) {}

  private final Scene scene;
  private final List<Layer> layers = new ArrayList<>();

  /**
   * Finds the layers' sizes.
   *
   * @throws SceneException if no material has an output, or it is no float and no triple
   */
  public PictureLayers(Scene scene, Settings settings) {
    this.scene = scene;
    for (String name : settings.layers()) {
      int channels =
          switch (name) {
            case Settings.ALPHA -> 1;
            case Settings.ALBEDO, Settings.NORMAL -> 3;
            default -> channelsOf(name);
          };
      layers.add(new Layer(name, channels));
    }
  }

  private int channelsOf(String name) {
    Set<Integer> sizes = new HashSet<>();
    for (ShaderGroup group : scene.surfaces()) {
      DataType type = scene.groups().output(group, name).map(LayerParameter::type).orElse(null);
      if (type != null && !type.equals(DataType.FLOAT) && !type.isEquivalent(DataType.COLOR)) {
        throw new SceneException(
            "a layer holds a float or a triple, but '" + name + "' has type " + type);
      }
      if (type != null) {
        sizes.add(type.components());
      }
    }
    if (sizes.size() != 1) {
      throw new SceneException(
          sizes.isEmpty()
              ? "the layer '" + name + "' is not alpha, albedo, normal or an output of a material"
              : "the output '" + name + "' is a float in one material and a triple in another");
    }
    return sizes.iterator().next();
  }

  public List<Layer> list() {
    return List.copyOf(layers);
  }

  /** With those of red, green and blue. */
  public int planeCount() {
    return 3 + layers.stream().mapToInt(Layer::channels).sum();
  }

  /** The column of a site that has a layer, or -1 if it is alpha or an output. */
  static int columnOf(Layer layer) {
    return switch (layer.name) {
      case Settings.ALBEDO -> Layout.Site.ALBEDO;
      case Settings.NORMAL -> Layout.Site.N;
      default -> -1;
    };
  }

  /** One thread's means to take the layers from its sites. */
  final class Reader {
    private final Workbench bench;
    private final PathSlots slots;

    /** For each group, the planes of each output that it has. */
    private final Map<ShaderGroup, Map<String, float[][]>> outputs = new HashMap<>();

    Reader(Workbench bench, PathSlots slots) {
      this.bench = bench;
      this.slots = slots;
    }

    void bind(ShaderGroup group, ShadingContext context, List<String> names) {
      Map<String, float[][]> own = new HashMap<>();
      outputs.put(group, own);
      for (String name : names) {
        LayerParameter output = scene.groups().output(group, name).orElse(null);
        if (output != null) {
          float[][] planes = new float[output.type().components()][bench.batch()];
          own.put(name, planes);
          context.output(output, PointArray.of(planes));
        }
      }
    }

    /** Takes the sites of those paths, from a place of a bank on, that have not bounced. */
    void read(@Nullable ShaderGroup group, int start, int count) {
      int plane = 3;
      for (Layer layer : layers) {
        float[][] output = outputs.getOrDefault(group, Map.of()).get(layer.name);
        int column = columnOf(layer);
        for (int channel = 0; channel < layer.channels; channel++, plane++) {
          for (int site = 0; site < count; site++) {
            if (bench.ints().get(bench.path(start, Layout.Path.BOUNCES) + site) == 0) {
              float value =
                  layer.name.equals(Settings.ALPHA)
                      ? 1
                      : column >= 0
                          ? bench.floats().get(bench.site(column + channel) + site)
                          : output == null ? 0 : output[channel][site];
              slots.set(bench.ints().get(bench.path(start, Layout.Path.SLOT) + site), plane, value);
            }
          }
        }
      }
    }
  }
}
