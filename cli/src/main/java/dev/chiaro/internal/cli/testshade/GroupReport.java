package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Statistics;

/**
 * Says what is left of a group after folding. Scripts read these reports, so their form is the
 * reference's.
 */
record GroupReport(String name, Statistics statistics) {
  /** The figures as {@code key=value} lines. */
  String figures() {
    return """
    stat:compiled_active_layers=%s
    stat:compiled_network_depth=%s
    stat:compiled_texture_ops=%s
    stat:compiled_noise_ops=%s
    """
        .formatted(
            statistics.activeLayers(),
            statistics.networkDepth(),
            statistics.textureOps(),
            statistics.noiseOps());
  }

  /** The figures as a ranking, in which this is the only group. */
  String ranking() {
    return "  Shader compilation stats, post-optimized:\n"
        + rank("Active layers", "layers", statistics.activeLayers())
        + rank("Network depth", "depth", statistics.networkDepth())
        + rank("Texture ops", "ops", statistics.textureOps())
        + rank("Noise ops", "ops", statistics.noiseOps());
  }

  private String rank(String title, String unit, int figure) {
    String range = "    %s: min=%2$s max=%2$s median=%2$s\n".formatted(title, figure);
    return figure == 0
        ? range
        : range + "      Top shader groups:\n      %6s %s  \"%s\"\n".formatted(figure, unit, name);
  }
}
