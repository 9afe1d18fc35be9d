package dev.chiaro.internal.texture;

import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.texture.file.SampleFormat;
import dev.chiaro.internal.texture.file.Subimage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What is done to a file's texels as they are loaded, so that filters see linear colour. */
final class ColorConversion {
  private final Subimage source;
  private final boolean isGrey;
  private final boolean spreads;
  private final ColorSpace.Curve curve;
  private final double @Nullable [] matrix;

  ColorConversion(Subimage source, ColorSpace space, ColorSystem working, boolean spreadsGrey) {
    this.source = source;
    isGrey = source.channels() < 3;
    spreads = spreadsGrey && (source.channels() == 1 || (isGrey && source.alpha() == 1));
    curve = source.isLinear() ? ColorSpace.Curve.LINEAR : space.curve();
    matrix = isGrey ? null : space.matrixTo(working);
  }

  int channels() {
    return source.channels() + (spreads ? 2 : 0);
  }

  /** Converted values may be darker than an integer can hold, or lie outside its range. */
  SampleFormat format() {
    if (!changesValues()) {
      return source.format();
    }
    return source.format() == SampleFormat.UINT8 ? SampleFormat.HALF : SampleFormat.FLOAT;
  }

  /** Whether the texels stay as the file has them. */
  boolean isNone() {
    return !changesValues() && !spreads;
  }

  private boolean changesValues() {
    return curve != ColorSpace.Curve.LINEAR || matrix != null;
  }

  /** Converts texels in place. The array must have room for the channels that they gain. */
  void apply(float[] samples, int texels) {
    int stride = source.channels();
    for (int texel = 0; texel < texels && changesValues(); texel++) {
      convert(samples, texel * stride);
    }
    for (int texel = texels - 1; texel >= 0 && spreads; texel--) {
      float grey = samples[texel * stride];
      samples[(texel + 1) * channels() - 1] = samples[(texel + 1) * stride - 1];
      Arrays.fill(samples, texel * channels(), texel * channels() + 3, grey);
    }
  }

  private void convert(float[] samples, int at) {
    // The curve applies to colour that is not yet multiplied by alpha.
    float alpha = source.alpha() > 0 ? samples[at + source.alpha()] : 1;
    alpha = alpha > 0 ? alpha : 1;
    for (int i = at; i < at + (isGrey ? 1 : 3); i++) {
      samples[i] = alpha * (float) curve.decode(samples[i] / alpha);
    }
    if (matrix != null) {
      float red = samples[at];
      float green = samples[at + 1];
      float blue = samples[at + 2];
      for (int i = 0; i < 3; i++) {
        samples[at + i] =
            (float) (matrix[3 * i] * red + matrix[3 * i + 1] * green + matrix[3 * i + 2] * blue);
      }
    }
  }
}
