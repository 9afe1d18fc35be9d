package dev.chiaro.internal.capi;

import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShaderGroup.Hint;
import dev.chiaro.internal.capi.Structs.GroupInfo;
import dev.chiaro.internal.capi.Structs.Match;
import dev.chiaro.internal.capi.Structs.Matches;
import dev.chiaro.internal.capi.Structs.Setting;
import dev.chiaro.internal.capi.boundary.Data;
import dev.chiaro.internal.runtime.group.Parameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The functions of {@code chiaro.h} on groups. */
public final class GroupCalls {
  private GroupCalls() {}

  public static HostedGroup groupNew(HostedSystem system, String name) {
    return new HostedGroup(system, system.api.newGroup(name));
  }

  public static HostedGroup groupCopy(HostedSystem system, HostedGroup original) {
    return new HostedGroup(system, system.api.newGroup(original.builder()));
  }

  public static void groupParse(HostedGroup group, String text) {
    group.builder().parse(text);
  }

  public static void groupAddLayer(
      HostedGroup group, String name, Shader shader, List<Setting> settings) {
    int layer = group.builder().layer(name, shader).layerCount() - 1;
    List<String> refused = new ArrayList<>();
    for (Setting setting : settings) {
      try {
        groupSet(group, layer, setting);
      } catch (ShaderException e) {
        refused.add(e.diagnostics().getFirst().message());
      }
    }
    if (!refused.isEmpty()) {
      throw new Bridge.RefusedSettings(String.join("\n", refused));
    }
  }

  public static void groupSet(HostedGroup group, int layer, Setting setting) {
    Hint[] hints = Parameter.hints(setting.isInterpolated(), setting.isInteractive());
    group.builder().set(layer, setting.name(), setting.value().api(), hints);
  }

  public static void groupConnect(
      HostedGroup group, String sourceLayer, String source, String targetLayer, String target) {
    group.builder().connect(sourceLayer, source, targetLayer, target);
  }

  public static GroupInfo groupDescribe(HostedGroup group) {
    ShaderGroup.Builder builder = group.builder();
    return new GroupInfo(
        builder.name(),
        IntStream.range(0, builder.layerCount()).mapToObj(builder::layerName).toList(),
        ShaderCalls.lines(builder.warnings()));
  }

  public static Shader groupShader(HostedGroup group, int layer) {
    return group.builder().shader(layer);
  }

  public static Matches groupFind(HostedGroup group, String path) {
    return new Matches(
        group.builder().find(path).stream()
            .filter(found -> found.type().components() > 0)
            .map(
                found ->
                    new Match(
                        found.layerIndex(),
                        found.parameter().name(),
                        Data.Type.parse(found.type().toString())))
            .toList());
  }

  public static String groupSerialize(HostedGroup group) {
    return group.builder().serialize();
  }

  public static void groupArchive(HostedGroup group, String path) {
    group.builder().archive(Path.of(path));
  }
}
