package dev.chiaro.internal.renderer.bsdf;

import dev.chiaro.Closures;
import dev.chiaro.internal.renderer.math.Rgb;
import dev.chiaro.internal.renderer.math.Scalars;
import dev.chiaro.internal.renderer.math.Vec3;

/** The arguments of one call of a closure, by the positions that {@link ClosureKind} gives them. */
record Component(Closures closures, int handle) {
  float number(int parameter) {
    return closures.getFloat(handle, parameter, 0);
  }

  /** A number, held between 0 and 1. */
  float fraction(int parameter) {
    return Scalars.saturate(number(parameter));
  }

  int integer(int parameter) {
    return closures.getInt(handle, parameter, 0);
  }

  String text(int parameter) {
    return closures.getString(handle, parameter, 0);
  }

  int closure(int parameter) {
    return closures.getClosure(handle, parameter, 0);
  }

  Vec3 vector(int parameter) {
    return new Vec3(
        number(parameter),
        closures.getFloat(handle, parameter, 1),
        closures.getFloat(handle, parameter, 2));
  }

  Rgb color(int parameter) {
    Vec3 channels = vector(parameter);
    return new Rgb(channels.x(), channels.y(), channels.z());
  }
}
