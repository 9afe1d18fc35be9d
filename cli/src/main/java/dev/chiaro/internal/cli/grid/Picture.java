package dev.chiaro.internal.cli.grid;

import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.PointArray;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingContext;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.Image;
import java.util.Comparator;
import java.util.List;

/** Collects one output of a group over a grid's band, a channel for each component. */
public final class Picture {
  private final LayerParameter output;
  private final Image image;

  /**
   * A black picture for an output that the group is built with.
   *
   * @throws DiagnosticException if the output does not hold numbers
   */
  public Picture(LayerParameter output, Grid grid) {
    requireNumbers(output);
    DataType type = output.type();
    this.output = output;
    image =
        type.holdsFloats()
            ? Image.ofFloats(grid.width(), grid.rows(), type.components())
            : Image.ofInts(grid.width(), grid.rows(), type.components());
  }

  /** Refuses an output that makes no picture. */
  public static void requireNumbers(LayerParameter output) {
    if (!canShow(output.type())) {
      throw new DiagnosticException(
          "output '"
              + output.parameter().name()
              + "' is a "
              + output.type()
              + ", which makes no picture");
    }
  }

  public static boolean canShow(DataType type) {
    return type.holdsFloats() || type.holdsInts();
  }

  /**
   * The last layer's outputs that make a picture: {@code Cout} first, then colours, then the rest.
   */
  public static List<LayerParameter> candidates(ShaderGroup.Builder group) {
    return candidates(group, group.layerCount() - 1);
  }

  /** The same for any layer. */
  public static List<LayerParameter> candidates(ShaderGroup.Builder group, int layer) {
    return group.parameters(layer).stream()
        .filter(found -> found.parameter().isOutput() && canShow(found.type()))
        .sorted(Comparator.comparingInt(Picture::rank))
        .toList();
  }

  private static int rank(LayerParameter output) {
    return output.parameter().name().equals("Cout")
        ? 0
        : output.type().equals(DataType.COLOR) ? 1 : 2;
  }

  public Image image() {
    return image;
  }

  /** Has a context write the output here. */
  public void bind(ShadingContext context) {
    PointArray[] planes = new PointArray[image.channels()];
    for (int channel = 0; channel < planes.length; channel++) {
      planes[channel] =
          image.holdsInts()
              ? PointArray.of(image.intPlane(channel))
              : PointArray.of(image.floatPlane(channel));
    }
    context.output(output, PointArray.join(planes));
  }
}
