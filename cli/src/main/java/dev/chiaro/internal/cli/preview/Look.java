package dev.chiaro.internal.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.chiaro.LayerParameter;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Value;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.bytes.Escapes;
import dev.chiaro.internal.cli.JsonValues;
import dev.chiaro.internal.cli.grid.Grid;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The page's values in the forms that the other commands take: a group's file, or flags.
 *
 * @param system the one that loaded the material
 * @param setup an exact one
 */
record Look(Subject subject, Material material, ShadingSystem system, Material.Setup setup) {
  private static final int MOST_FILES = 999;
  private static final Pattern SHADER_STATEMENT = Pattern.compile("(?md)^shader \\S+");

  /** Writes the group beside the subject, under a name that replaces no other look. */
  Path save() {
    byte[] text = groupText().getBytes(UTF_8);
    String start = stem().replaceFirst("-look(-[0-9]+)?$", "") + "-look";
    for (int number = 1; number <= MOST_FILES; number++) {
      Path file =
          subject.file().resolveSibling(start + (number == 1 ? "" : "-" + number) + ".oslgroup");
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        OutputFile.write(file, text);
        return file;
      } else if (holds(file, text)) {
        return file;
      }
    }
    throw new DiagnosticException(
        "cannot save the look: there are " + MOST_FILES + " beside \"" + subject.file() + "\"");
  }

  private static boolean holds(Path file, byte[] text) {
    try {
      return Files.size(file) == text.length && Arrays.equals(Files.readAllBytes(file), text);
    } catch (IOException _) {
      return false;
    }
  }

  /** A serialized group calls each shader by its declared name, which need not be its file's. */
  private String groupText() {
    ShaderGroup.Builder group = material.begin(system, setup);
    Map<Shader, String> names = new HashMap<>();
    system.loadedShaders().forEach((name, shader) -> names.putIfAbsent(shader, name));
    Iterator<Shader> shaders =
        IntStream.range(0, group.layerCount()).mapToObj(group::shader).iterator();
    return SHADER_STATEMENT
        .matcher(group.serialize())
        .replaceAll(
            _ -> {
              String name = names.computeIfAbsent(shaders.next(), this::nameOfSubject);
              return Matcher.quoteReplacement("shader " + groupWord(name));
            });
  }

  /** A name by which a group beside the subject gets this very shader. */
  private String nameOfSubject(Shader shader) {
    for (String name : List.of(stem(), String.valueOf(subject.file().getFileName()))) {
      if (Arrays.equals(system.load(name).toOso(), shader.toOso())) {
        return name;
      }
    }
    throw new DiagnosticException(
        "cannot save the look: a group would not use \""
            + subject.file()
            + "\", as its source is newer; preview that, or compile it");
  }

  private String stem() {
    return String.valueOf(subject.file().getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  private static String groupWord(String name) {
    return name.matches("[\\w./-]+") ? name : "\"" + Escapes.escape(ByteString.of(name)) + "\"";
  }

  /** A command line that draws a saved look as the request shows it. */
  String command(Path saved, FrameRequest request, Grid grid) {
    List<String> words =
        new ArrayList<>(List.of("chiaro", request.isBall() ? "render" : "shade", saved.toString()));
    words.addAll(subject.otherFlags());
    if (!request.isBall()) {
      words.addAll(List.of("--output", request.output()));
    }
    words.addAll(List.of("--size", grid.width() + "x" + grid.height()));
    words.addAll(List.of("-o", String.valueOf(saved.getFileName()).replace(".oslgroup", ".png")));
    return shellLine(words);
  }

  /** The flags that give the subject this look, with those that the preview was started with. */
  String flags() {
    ShaderGroup.Builder group = material.group();
    Map<String, String> values = new LinkedHashMap<>(subject.values());
    setup
        .fixed()
        .forEach(
            (parameter, value) -> {
              values.keySet().removeIf(name -> group.find(name).getFirst().equals(parameter));
              values.put(flagName(parameter), flagValue(parameter, value));
            });
    List<String> words = new ArrayList<>(subject.otherFlags());
    values.forEach((name, value) -> words.addAll(List.of("--param", name + "=" + value)));
    return shellLine(words);
  }

  private String flagName(LayerParameter parameter) {
    ShaderGroup.Builder group = material.group();
    String name = group.layerCount() == 1 ? parameter.parameter().name() : parameter.toString();
    if (name.contains("=") || !group.find(name).equals(List.of(parameter))) {
      throw noFlag(parameter, "its layer's name is not its own, or holds a '='");
    }
    return name;
  }

  private static String flagValue(LayerParameter parameter, Value value) {
    if (value.type().isArray()
        && Control.strings(value).anyMatch(item -> item.isEmpty() || item.contains(","))) {
      throw noFlag(parameter, "an element is empty, or holds a comma");
    }
    return JsonValues.components(value).asList().stream()
        .map(JsonElement::getAsString)
        .map(text -> value.type().holdsFloats() ? text.replaceFirst("\\.0$", "") : text)
        .collect(Collectors.joining(","));
  }

  private static DiagnosticException noFlag(LayerParameter parameter, String cause) {
    return new DiagnosticException(
        "--param cannot set " + parameter + ": " + cause + "; save the look as a group");
  }

  private static String shellLine(List<String> words) {
    return words.stream()
        .map(word -> word.matches("[\\w./,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
