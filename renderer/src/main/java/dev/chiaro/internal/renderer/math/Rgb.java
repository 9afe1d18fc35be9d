package dev.chiaro.internal.renderer.math;

/** Linear radiance, or a factor of it. */
public record Rgb(float red, float green, float blue) {
  public static final Rgb BLACK = grey(0);
  public static final Rgb WHITE = grey(1);

  /** What to do to each channel. */
  @FunctionalInterface
  public interface Curve {
    double apply(float channel);
  }

  public static Rgb grey(float level) {
    return new Rgb(level, level, level);
  }

  public Rgb plus(Rgb other) {
    return new Rgb(red + other.red, green + other.green, blue + other.blue);
  }

  public Rgb times(Rgb other) {
    return new Rgb(red * other.red, green * other.green, blue * other.blue);
  }

  public Rgb times(float scale) {
    return new Rgb(red * scale, green * scale, blue * scale);
  }

  public Rgb map(Curve curve) {
    return new Rgb((float) curve.apply(red), (float) curve.apply(green), (float) curve.apply(blue));
  }

  /** One minus this. */
  public Rgb complement() {
    return new Rgb(1 - red, 1 - green, 1 - blue);
  }

  /** Each channel held between 0 and 1. */
  public Rgb saturated() {
    return new Rgb(Scalars.saturate(red), Scalars.saturate(green), Scalars.saturate(blue));
  }

  public float max() {
    return Math.max(red, Math.max(green, blue));
  }

  public float mean() {
    return (red + green + blue) * (1 / 3f);
  }

  /** Whether no channel is above zero. */
  public boolean isBlack() {
    return !(red > 0 || green > 0 || blue > 0);
  }

  public boolean isFinite() {
    return Float.isFinite(red + green + blue);
  }
}
