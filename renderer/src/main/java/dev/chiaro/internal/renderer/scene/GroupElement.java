package dev.chiaro.internal.renderer.scene;

import dev.chiaro.DataType;
import dev.chiaro.Diagnostic;
import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes the group that a {@code <ShaderGroup>} describes, and puts its mistakes on their lines. */
final class GroupElement {
  /** A value that waits for its {@code <Shader>}. */
  private record Setting(FilePlace place, String name, Value value) {}

  private final ShadingSystem system;
  private final Consumer<String> warnings;
  private final String name;
  private final ShaderGroup.Builder builder;
  private final List<Setting> waiting = new ArrayList<>();

  private GroupElement(ShadingSystem system, String name, Consumer<String> warnings) {
    this.system = system;
    this.warnings = warnings;
    this.name = name;
    builder = system.newGroup(name);
  }

  static ShaderGroup read(
      Element element, ShadingSystem system, SceneGroups groups, Consumer<String> warnings) {
    return new GroupElement(system, element.get("name", "group"), warnings).build(element, groups);
  }

  private ShaderGroup build(Element element, SceneGroups groups) {
    FilePlace place = element.place();
    at(place, () -> builder.parse(element.get("commands", element.text())));
    for (Element child : element.children()) {
      at(child.place(), () -> add(child));
    }
    if (!waiting.isEmpty()) {
      throw waiting.getFirst().place.error("no <Shader> follows this parameter");
    }
    if (builder.layers().isEmpty()) {
      throw place.error("the group names no shader");
    }
    ShaderGroup group = at(place, () -> groups.build(builder));
    group.warnings().forEach(warning -> warnings.accept(place.says("warning", warning.message())));
    return group;
  }

  private ShaderGroup.Builder add(Element child) {
    switch (child.name()) {
      case "Parameter" ->
          child
              .attributes()
              .keySet()
              .forEach(key -> waiting.add(new Setting(child.place(), key, value(child, key))));
      case "Shader" -> layer(child.get("layer"), system.load(child.get("name")));
      case "ConnectShaders" ->
          builder.connect(
              child.get("srclayer"),
              child.get("srcparam"),
              child.get("dstlayer"),
              child.get("dstparam"));
      default ->
          warnings.accept(child.place().says("warning", "<" + child.name() + "> is ignored"));
    }
    return builder;
  }

  /** As in serialized text, a value that suits no parameter is only skipped. */
  private void layer(String layer, Shader shader) {
    builder.layer(layer, shader);
    for (Setting setting : waiting) {
      try {
        builder.set(layer, setting.name, setting.value);
      } catch (ShaderException e) {
        warnings.accept(setting.place.says("warning", e.diagnostics().getFirst().message()));
      }
    }
    waiting.clear();
  }

  /** A type and its numbers, or else a string. */
  private static Value value(Element element, String key) {
    List<String> words = element.words(key);
    FilePlace place = element.place();
    String type = words.size() < 2 ? "" : words.getFirst();
    if (!List.of("int", "float", "color", "point", "vector", "normal").contains(type)) {
      return Value.of(element.get(key));
    }
    float[] numbers = new float[DataType.parse(type).components()];
    if (words.size() != 1 + numbers.length) {
      throw place.error("'" + key + "' needs " + numbers.length + " numbers after '" + type + "'");
    }
    if (type.equals("int")) {
      return Value.of(place.integer(words.get(1)));
    }
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = place.number(words.get(1 + i));
    }
    return Value.ofFloats(DataType.parse(type), numbers);
  }

  /** Does work whose mistakes lie at a place, or in the group's text that starts there. */
  private <T> T at(FilePlace place, Supplier<T> work) {
    try {
      return work.get();
    } catch (ShaderException e) {
      Diagnostic first = e.diagnostics().getFirst();
      if (first.line() > 0 && !first.file().equals(name)) {
        throw place.error(("a shader of this group is wrong\n" + e.getMessage()).stripTrailing());
      }
      throw new FilePlace(place.file(), place.line() + Math.max(first.line() - 1, 0))
          .error(first.message());
    }
  }
}
