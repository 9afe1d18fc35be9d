package dev.chiaro.internal.texture;

import dev.chiaro.internal.lowering.color.ColorSpace;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.StandardSpaces;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.texture.color.ColorTransform;
import dev.chiaro.internal.texture.file.SampleFormat;
import dev.chiaro.internal.texture.file.Subimage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What is done to a file's texels as they are loaded, so that filters see linear colour. */
final class ColorConversion {
  private final Subimage source;
  private final int colors;
  private final boolean spreads;
  private final @Nullable ColorTransform transform;

  /**
   * Finds the conversion from the space of a name, which is empty for none.
   *
   * @throws DiagnosticException if there is no such space
   */
  ColorConversion(Subimage source, String name, WorkingSpace working, boolean spreadsGrey) {
    this.source = source;
    colors = source.channels() < 3 ? 1 : 3;
    spreads = spreadsGrey && colors == 1 && (source.channels() == 1 || source.alpha() == 1);
    transform = name.isEmpty() ? null : transform(ColorTransform.require(working, name), working);
  }

  private @Nullable ColorTransform transform(ColorSpace space, WorkingSpace working) {
    ColorSpace.Standard standard =
        switch (space) {
          case ColorSpace.Standard own -> own;
          case ColorSpace.Configured configured -> StandardSpaces.named(configured.name());
        };
    if (standard != null && standard.curve() != Curve.LINEAR && source.isLinear()) {
      return transform(new ColorSpace.Standard(Curve.LINEAR, standard.gamut()), working);
    }
    // Grey is the same in any primaries.
    return ColorTransform.toWorking(
        colors == 1 && space instanceof ColorSpace.Standard own
            ? new ColorSpace.Standard(own.curve(), null)
            : space,
        working);
  }

  int channels() {
    return source.channels() + (spreads ? 2 : 0);
  }

  /** Converted values may be darker than an integer can hold, or lie outside its range. */
  SampleFormat format() {
    if (transform == null) {
      return source.format();
    }
    return source.format() == SampleFormat.UINT8 ? SampleFormat.HALF : SampleFormat.FLOAT;
  }

  /** Whether the texels stay as the file has them. */
  boolean isNone() {
    return transform == null && !spreads;
  }

  /** Converts texels in place. The array must have room for the channels that they gain. */
  void apply(float[] samples, int texels) {
    int stride = source.channels();
    if (transform != null) {
      // A curve applies to colour that is not yet multiplied by alpha.
      float[] rgb = new float[3 * texels];
      for (int i = 0; i < rgb.length; i++) {
        rgb[i] = samples[i / 3 * stride + i % colors] / alpha(samples, i / 3);
      }
      transform.apply(rgb, texels);
      for (int texel = 0; texel < texels; texel++) {
        float alpha = alpha(samples, texel);
        for (int channel = 0; channel < colors; channel++) {
          samples[texel * stride + channel] = alpha * rgb[3 * texel + channel];
        }
      }
    }
    for (int texel = texels - 1; texel >= 0 && spreads; texel--) {
      float grey = samples[texel * stride];
      samples[(texel + 1) * channels() - 1] = samples[(texel + 1) * stride - 1];
      Arrays.fill(samples, texel * channels(), texel * channels() + 3, grey);
    }
  }

  private float alpha(float[] samples, int texel) {
    float alpha = source.alpha() > 0 ? samples[texel * source.channels() + source.alpha()] : 1;
    return alpha > 0 ? alpha : 1;
  }
}
