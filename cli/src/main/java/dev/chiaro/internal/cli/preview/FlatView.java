package dev.chiaro.internal.cli.preview;

import dev.chiaro.Cancellation;
import dev.chiaro.LayerParameter;
import dev.chiaro.Report;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.cli.grid.SquareScene;
import dev.chiaro.internal.renderer.scene.GivenValues;
import dev.chiaro.internal.texture.write.Image;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Outputs over the unit square, as {@code chiaro shade} draws them. */
final class FlatView {
  private record Code(List<LayerParameter> outputs, Material.Setup setup, ShaderGroup group) {}

  private final Material material;
  private final Grid grid;
  private final ShadingSystem system;
  private final GivenValues given;
  private @Nullable Code code;

  FlatView(Material material, Grid grid, ShadingSystem system, GivenValues given) {
    this.given = given;
    this.material = material;
    this.grid = grid;
    this.system = system;
  }

  /** Gives a picture of floats for each output. */
  List<Image> draw(
      List<LayerParameter> outputs,
      Material.Setup setup,
      Consumer<Report> reports,
      Cancellation cancellation) {
    if (code == null || !code.outputs().equals(outputs) || !code.setup().sharesCodeWith(setup)) {
      ShaderGroup.Builder builder = material.begin(system, setup);
      outputs.forEach(builder::output);
      code = new Code(outputs, setup, builder.build());
    }
    ShaderGroup group = code.group();
    setup.live().forEach(group::setInteractive);
    List<Image> pictures = new SquareScene(grid, given).draw(group, outputs, reports, cancellation);
    system.savePointClouds();
    return pictures.stream().map(Image::toFloats).toList();
  }
}
