package dev.chiaro.internal.lowering.color;

/** How a stored value maps to light. A pure power leaves negative values as they are. */
public enum Curve {
  LINEAR(1),
  SRGB(2.4),
  GAMMA_18(1.8),
  GAMMA_22(2.2),
  GAMMA_24(2.4),
  ADOBE(563 / 256.0);

  private final double power;

  Curve(double power) {
    this.power = power;
  }

  public double power() {
    return power;
  }

  public double decode(double value) {
    if (this == SRGB) {
      return value <= 0.04045 ? value / 12.92 : StrictMath.pow((value + 0.055) / 1.055, power);
    }
    return this == LINEAR || value <= 0 ? value : StrictMath.pow(value, power);
  }

  public double encode(double light) {
    if (this == SRGB) {
      return light <= 0.0031308 ? 12.92 * light : 1.055 * Math.pow(light, 1 / power) - 0.055;
    }
    return this == LINEAR || light <= 0 ? light : Math.pow(light, 1 / power);
  }
}
