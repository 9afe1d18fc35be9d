package dev.chiaro.internal.lowering.color;

import dev.chiaro.internal.lowering.group.ColorSystem;
import org.jspecify.annotations.Nullable;

/** The space that shaders compute in, and the names of those that it converts to and from. */
public record WorkingSpace(ColorSystem system, @Nullable ColorConfig config) {
  /** The config is asked first. Null if no space has the name. */
  public @Nullable ColorSpace find(String name) {
    String configured = config == null ? null : config.find(name);
    return config != null && configured != null
        ? new ColorSpace.Configured(config, configured)
        : StandardSpaces.named(name);
  }

  /** Its primaries: those that the config's name for it implies, or else the system's. */
  public Gamut gamut() {
    ColorSpace.Standard known = config == null ? null : StandardSpaces.named(config.working());
    Gamut implied = known == null ? null : known.gamut();
    return implied != null ? implied : Gamut.of(system);
  }
}
