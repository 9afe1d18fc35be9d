package dev.chiaro.internal.testsuite;

import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Makes up shading networks of the {@code node_} benchmark shaders. */
final class Networks {
  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private int layers;

  private Networks(long seed) {
    random = new SplittableRandom(seed);
  }

  /**
   * Graded patterns, blended in pairs down to the layer {@code last}, as a serialized group. It has
   * four layers for each pattern, less two.
   */
  static String of(int patterns, long seed) {
    Networks network = new Networks(seed);
    List<String> branches = new ArrayList<>();
    for (int i = 0; i < patterns; i++) {
      network.choose("kind", "perlin", "perlin", "simplex", "cell", "stripes", "rings");
      network.number("scale", 2, 20);
      network.number("seed", 0, 9);
      branches.add(network.graded(network.layer("node_pattern", Map.of())));
    }
    while (branches.size() > 1) {
      String a = branches.remove(network.random.nextInt(branches.size()));
      String b = branches.remove(network.random.nextInt(branches.size()));
      network.choose("mode", "mix", "multiply", "screen", "difference");
      network.number("amount", 0.3, 0.7);
      branches.add(network.graded(network.layer("node_blend", Map.of("A", a, "B", b))));
    }
    return network.text.toString().replaceAll("\\b" + branches.getFirst() + "\\b", "last");
  }

  static ShadingSystem.Builder system() {
    return ShadingSystem.builder().searchPath(Harness.resource("bench"));
  }

  static ShaderGroup build(ShadingSystem system, String network) {
    return system.newGroup("network").parse(network).output("last", "Cout").build();
  }

  private String graded(String source) {
    number(pick("gain", "gamma", "saturation", "gain", "gamma", "hue"), 0.8, 1.25);
    return layer("node_grade", Map.of("Cin", source));
  }

  private String layer(String shader, Map<String, String> inputs) {
    String name = "n" + layers++;
    text.append("shader " + shader + " " + name + ";\n");
    new TreeMap<>(inputs)
        .forEach(
            (input, source) ->
                text.append("connect " + source + ".Cout " + name + "." + input + ";\n"));
    return name;
  }

  private void choose(String parameter, String... values) {
    text.append("param string " + parameter + " \"" + pick(values) + "\";\n");
  }

  private void number(String parameter, double low, double high) {
    text.append("param float " + parameter + " " + (float) random.nextDouble(low, high) + ";\n");
  }

  private String pick(String... values) {
    return values[random.nextInt(values.length)];
  }
}
