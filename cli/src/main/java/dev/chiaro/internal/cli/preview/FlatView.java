package dev.chiaro.internal.cli.preview;

import dev.chiaro.Cancellation;
import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.GridShader;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.texture.write.Image;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One output over the unit square, as {@code chiaro shade} draws it. */
final class FlatView {
  /** Of a matrix or an array, only the start is sent. */
  private static final int MOST_CHANNELS = 4;

  private record Code(LayerParameter output, Material.Setup setup, ShaderGroup group) {}

  private final Material material;
  private final Grid grid;
  private final ShadingSystem system;
  private @Nullable Code code;

  FlatView(Material material, Grid grid, ShadingSystem system) {
    this.material = material;
    this.grid = grid;
    this.system = system;
  }

  PagePicture draw(FrameRequest request, ShownReports messages, Cancellation cancellation) {
    LayerParameter output = material.output(request.output());
    Material.Setup setup = material.setup(request.values());
    if (code == null || !code.output().equals(output) || !code.setup().sharesCodeWith(setup)) {
      code = new Code(output, setup, material.begin(system, setup).output(output).build());
    }
    ShaderGroup group = code.group();
    setup.live().forEach(group::setInteractive);
    Picture picture = new Picture(output, grid);
    new GridShader(group, new SquareScene(grid), List.of(picture), 0, messages, cancellation)
        .shade();
    system.savePointClouds();
    Image image = picture.image().toFloats();
    List<float[]> planes =
        IntStream.range(0, Math.min(image.channels(), MOST_CHANNELS))
            .mapToObj(image::floatPlane)
            .toList();
    return new PagePicture(grid.width(), grid.height(), planes, true);
  }
}
