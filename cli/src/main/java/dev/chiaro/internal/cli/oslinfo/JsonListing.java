package dev.chiaro.internal.cli.oslinfo;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.chiaro.DataType;
import dev.chiaro.Shader;
import dev.chiaro.Value;
import dev.chiaro.internal.cli.JsonValues;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Describes shaders as JSON, with the names that the reference's Python module gives things. */
final class JsonListing {
  private final JsonArray shaders = new JsonArray();

  /** Adds a shader with all its parameters, or with one if that is named. */
  void add(Path file, String onlyParameter) {
    Shader shader = Shader.fromOso(file);
    JsonArray parameters = new JsonArray();
    List<Shader.Parameter> all = shader.parameters();
    for (Shader.Parameter parameter : all) {
      if (onlyParameter.isEmpty() || onlyParameter.equals(parameter.name())) {
        parameters.add(describe(parameter, all));
      }
    }
    JsonObject json = new JsonObject();
    json.addProperty("file", file.toString());
    json.addProperty("shadertype", shader.kind());
    json.addProperty("shadername", shader.name());
    json.add("metadata", describe(shader.metadata()));
    json.add("parameters", parameters);
    shaders.add(json);
  }

  String text() {
    return new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(shaders)
        + "\n";
  }

  private static JsonObject describe(Shader.Parameter parameter, List<Shader.Parameter> all) {
    DataType type = parameter.type();
    boolean isStruct = !type.structName().isEmpty();
    JsonObject json = new JsonObject();
    json.addProperty("name", parameter.name());
    json.addProperty("type", type.toString());
    json.addProperty("isoutput", parameter.isOutput());
    json.addProperty("varlenarray", type.arrayLength() < 0);
    json.addProperty("isclosure", type.holdsClosures());
    json.addProperty("isstruct", isStruct);
    json.addProperty("structname", type.structName());
    json.add("fields", isStruct ? fields(parameter.name() + ".", all) : JsonNull.INSTANCE);
    json.add("value", parameter.defaultValue().map(JsonListing::value).orElse(JsonNull.INSTANCE));
    json.add("metadata", describe(parameter.metadata()));
    return json;
  }

  private static JsonArray fields(String prefix, List<Shader.Parameter> all) {
    JsonArray fields = new JsonArray();
    all.stream()
        .map(Shader.Parameter::name)
        .filter(name -> name.startsWith(prefix) && name.indexOf('.', prefix.length()) < 0)
        .forEach(name -> fields.add(name.substring(prefix.length())));
    return fields;
  }

  private static JsonArray describe(Map<String, Value> metadata) {
    JsonArray items = new JsonArray();
    metadata.forEach(
        (name, value) -> {
          JsonObject item = new JsonObject();
          item.addProperty("name", name);
          item.addProperty("type", value.type().toString());
          item.add("value", value(value));
          items.add(item);
        });
    return items;
  }

  /** A single number or string stands alone, and anything else is one flat list. */
  private static JsonElement value(Value value) {
    JsonArray components = JsonValues.components(value);
    return value.type().isArray() || components.size() > 1 ? components : components.get(0);
  }
}
