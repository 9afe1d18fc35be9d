package dev.chiaro.internal.cli.preview;

import com.google.gson.JsonArray;
import dev.chiaro.Cancellation;
import dev.chiaro.LayerParameter;
import dev.chiaro.internal.cli.JsonValues;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws one version of the user's files. For one thread at a time. */
final class Easel {
  final Material material;
  private final Subject.Loaded loaded;
  private final ShaderFiles files;
  private final FlatView flat;
  private final BallView ball;

  /** The middle of the square, where computed defaults are sampled. */
  private final FlatView middle;

  Easel(Subject.Loaded loaded, Grid grid, ShaderFiles files) {
    this.loaded = loaded;
    this.files = files;
    material = new Material(loaded.group());
    flat = new FlatView(material, grid, loaded.flat(), loaded.given());
    ball = new BallView(material, grid, loaded.lit(), loaded.given());
    middle = new FlatView(material, Grid.ofPixels(1, 1), loaded.silent(), loaded.given());
    material.controls().forEach(control -> files.trust(control.offeredStrings()));
  }

  PagePicture draw(FrameRequest request, Cancellation cancellation) {
    Material.Setup setup = material.liveSetup(request.values());
    ShownReports reports = new ShownReports(loaded.flat());
    Image image = draw(request, request.step(), setup, reports, cancellation);
    return new PagePicture(
        image,
        !request.isBall() || request.step() >= BallView.LAST_STEP,
        reports,
        computedColors(request, setup, cancellation));
  }

  /**
   * What {@code chiaro shade} or {@code render} makes of the look, to the bit: no value is
   * interactive.
   *
   * @throws DiagnosticException if a shader reports an error, as those commands do
   */
  Image drawExactly(FrameRequest request, Cancellation cancellation) {
    Material.Setup setup = material.exactSetup(request.values());
    ShownReports reports = new ShownReports(loaded.flat());
    Image image = draw(request, BallView.LAST_STEP, setup, reports, cancellation);
    if (!reports.errors().isEmpty()) {
      throw new DiagnosticException("the shader reported errors, so there is no picture to save");
    }
    return image;
  }

  /** How those commands store what {@link #drawExactly} gives. */
  Encoding encoding(FrameRequest request, ImageFormat format) {
    WorkingSpace colors = Internals.get().options(loaded.flat()).colors();
    return request.isBall()
        ? Encoding.rendered(colors, format)
        : Encoding.ofOutput(material.output(request.output()).type(), colors, format);
  }

  private Image draw(
      FrameRequest request,
      int step,
      Material.Setup setup,
      ShownReports reports,
      Cancellation cancellation) {
    files.confine(material.hasMadeUpStrings(setup));
    try {
      return request.isBall()
          ? ball.draw(step, setup, reports, cancellation)
          : flat.draw(List.of(material.output(request.output())), setup, reports, cancellation)
              .getFirst();
    } finally {
      files.forgetFaults(request.isBall() ? loaded.lit() : loaded.flat(), reports.errors());
    }
  }

  /** What the colours that the shader still computes come to, by the keys of their controls. */
  private Map<String, JsonArray> computedColors(
      FrameRequest request, Material.Setup setup, Cancellation cancellation) {
    List<Control> computed =
        material.controls().stream()
            .filter(control -> control.widget() == Control.Widget.COLOR)
            .filter(control -> control.initial() == null)
            .filter(control -> !request.values().containsKey(control.key()))
            .toList();
    Map<String, JsonArray> colors = new HashMap<>();
    if (!computed.isEmpty() && request.step() == 0) {
      List<LayerParameter> parameters = computed.stream().map(Control::parameter).toList();
      List<Image> samples = middle.draw(parameters, setup, _ -> {}, cancellation);
      for (int i = 0; i < samples.size(); i++) {
        JsonArray components = new JsonArray();
        for (int channel = 0; channel < samples.get(i).channels(); channel++) {
          components.add(JsonValues.number(samples.get(i).floatPlane(channel)[0]));
        }
        colors.put(computed.get(i).key(), components);
      }
    }
    return colors;
  }

  Look look(Subject subject, FrameRequest request) {
    return new Look(subject, material, loaded.flat(), material.exactSetup(request.values()));
  }
}
