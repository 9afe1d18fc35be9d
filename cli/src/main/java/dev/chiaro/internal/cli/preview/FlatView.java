package dev.chiaro.internal.cli.preview;

import dev.chiaro.internal.cli.BackendKind;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.cli.image.Image;
import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.exec.Cancellation;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.cloud.PointClouds;
import dev.chiaro.internal.runtime.group.Parameter;
import dev.chiaro.internal.runtime.group.ParameterRef;
import dev.chiaro.internal.runtime.image.Images;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One output over the unit square, as {@code chiaro shade} draws it. */
final class FlatView {
  /** Of a matrix or an array, only the start is sent. */
  private static final int MOST_CHANNELS = 4;

  /**
   * The page asks for new code's picture this many times. That makes its kernels hot, so they are
   * compiled before the user first drags a slider.
   */
  private static final int WARMING_PASSES = 4;

  private record Code(
      ParameterRef output, Map<String, Values> fixed, CompiledGroup group, SquareScene scene) {}

  private final Material material;
  private final Grid grid;
  private final ShadingOptions options;
  private final Images images;
  private @Nullable Code code;
  private int passes;

  FlatView(Material material, Grid grid, ShadingOptions options) {
    this.material = material;
    this.grid = grid;
    this.options = options;
    images = new Images(options.images());
  }

  Frame draw(FrameRequest request, Messages messages, Cancellation cancellation) {
    ParameterRef output = material.output(request.output());
    Material.Setup setup = material.setup(request.values(), Set.of(output.symbol()));
    if (code == null || !code.output().equals(output) || !code.fixed().equals(setup.fixed())) {
      passes = 0;
      code =
          new Code(
              output,
              setup.fixed(),
              CompiledGroup.compile(
                  setup.group(),
                  options.level(),
                  BackendKind.WIDE.create(),
                  new PointClouds(options.files()),
                  images),
              new SquareScene(setup.group(), grid));
    }
    CompiledGroup group = code.group();
    for (Material.Live live : setup.live()) {
      group.setInteractive(live.layer(), new Parameter(live.name(), live.type(), live.values()));
    }
    Picture picture = new Picture(group.spec(), output, grid);
    new GridShader(group, code.scene(), List.of(picture), 0, messages::add, cancellation).shade();
    group.pointClouds().save();
    Image image = picture.image().toFloats();
    List<float[]> planes =
        IntStream.range(0, Math.min(image.channels(), MOST_CHANNELS))
            .mapToObj(image::floatPlane)
            .toList();
    return new Frame(grid.width(), grid.height(), planes, ++passes >= WARMING_PASSES);
  }
}
