package dev.chiaro.internal.cli.grid;

import dev.chiaro.internal.cli.image.Image;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.lower.group.Roots;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.util.Comparator;
import java.util.List;

/** Collects one output of a group over a grid, a channel for each component. */
public final class Picture {
  private final String root;
  private final Image image;
  private final int firstPoint;

  /**
   * A black picture for an output that the group was built with.
   *
   * @throws DiagnosticException if the output does not hold numbers
   */
  public Picture(GroupSpec group, ParameterRef output, Grid grid) {
    Layer layer = group.layer(output.layer());
    OslType type = layer.paramType(output.symbol());
    if (!canShow(type)) {
      String name = ByteStrings.decode(layer.master().symbol(output.symbol()).name());
      throw new DiagnosticException(
          "output '" + name + "' is a " + type + ", which makes no picture");
    }
    firstPoint = grid.firstPoint();
    root = Roots.output(output.layer(), output.symbol());
    image =
        type.base().isFloatBased()
            ? Image.ofFloats(grid.width(), grid.rows(), type.componentCount())
            : Image.ofInts(grid.width(), grid.rows(), type.componentCount());
  }

  public static boolean canShow(OslType type) {
    return type.base().isFloatBased() || type.base() == BaseType.INT;
  }

  /** The outputs that make a picture: {@code Cout} first, then colours, then the rest. */
  public static List<Symbol> candidates(Master master) {
    return master.params().stream()
        .filter(param -> param.kind() == SymbolKind.OUTPUT_PARAM && canShow(param.type()))
        .sorted(Comparator.comparingInt(Picture::rank))
        .toList();
  }

  private static int rank(Symbol output) {
    return output.name().equals("Cout") ? 0 : output.type().equals(OslType.COLOR) ? 1 : 2;
  }

  public Image image() {
    return image;
  }

  /** Copies a shaded batch to the pixels from that of a point on. */
  void collect(Columns columns, int point, int count) {
    int first = point - firstPoint;
    for (int channel = 0; channel < image.channels() && columns.has(root); channel++) {
      if (image.holdsInts()) {
        columns.ints(root, channel).get(0, image.intPlane(channel), first, count);
      } else {
        columns.floats(root, channel).get(0, image.floatPlane(channel), first, count);
      }
    }
  }
}
