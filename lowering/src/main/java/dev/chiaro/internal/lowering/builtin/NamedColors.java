package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.Values;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.color.ColorConfig.Route;
import dev.chiaro.internal.lowering.color.ColorSpace.Configured;
import dev.chiaro.internal.lowering.color.ColorSpace.Standard;
import dev.chiaro.internal.lowering.color.Curve;
import dev.chiaro.internal.lowering.color.StandardSpaces;
import dev.chiaro.internal.lowering.color.WorkingSpace;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between the working space and the spaces that textures know too. */
final class NamedColors {
  /** Whether the space is known, the library's three numbers for it, and its matrix. */
  private static final List<Type> DESCRIPTION =
      Stream.<Type>concat(
              Stream.of(Type.Scalar.BOOL, Type.Scalar.INT, Type.Scalar.FLOAT, Type.Scalar.INT),
              BuiltinArguments.floatTypes(9).stream())
          .toList();

  private final BuiltinArguments call;
  private final WorkingSpace working;

  NamedColors(BuiltinArguments call) {
    this.call = call;
    working = call.site().group().options().colors();
  }

  /** The conversion in one go if both are a config's, as that can be shorter; else null. */
  @Nullable List<IrValue> between(String from, String to, List<IrValue> color) {
    return working.find(from) instanceof Configured(ColorConfig config, String source)
            && working.find(to) instanceof Configured(ColorConfig _, String target)
        ? ConfiguredColors.convert(call, config.steps(new Route(source, target, "")), color)
        : null;
  }

  /** Gives the colour, and whether the space is known. */
  List<IrValue> convert(IrValue name, List<IrValue> color, boolean toWorking) {
    Map<Configured, List<String>> configured = new LinkedHashMap<>();
    Map<Standard, List<String>> standard = new LinkedHashMap<>();
    if (!(name instanceof Constant)) {
      StandardSpaces.spellings().forEach((space, all) -> standard.put(space, new ArrayList<>(all)));
    }
    for (String spelling : candidates(name)) {
      switch (working.find(spelling)) {
        case Configured space ->
            configured.computeIfAbsent(space, _ -> new ArrayList<>()).add(spelling);
        case Standard space ->
            standard.computeIfAbsent(space, _ -> new ArrayList<>()).add(spelling);
        case null -> {}
      }
    }
    List<Configured> spaces = List.copyOf(configured.keySet());
    return Tables.byName(
        call.builder(),
        name,
        List.copyOf(configured.values()),
        Colors.CONVERTED,
        index ->
            index < 0
                ? standard(name, standard, color, toWorking)
                : ScalarOps.join(
                    configured(spaces.get(index), color, toWorking), List.of(Constant.TRUE)));
  }

  /** A name that is chosen while shading is mostly one of those that stand in the group. */
  private Set<String> candidates(IrValue name) {
    if (name instanceof Constant constant) {
      return Set.of(constant.asString().toString());
    }
    List<Values> all = new ArrayList<>();
    for (Layer layer : call.site().group().layers()) {
      layer.master().symbols().forEach(symbol -> all.add(symbol.values()));
      layer.values().values().forEach(given -> all.add(given.values()));
    }
    Set<String> names = new TreeSet<>();
    for (Values values : all) {
      if (values instanceof Values.Strings strings) {
        strings.list().forEach(text -> names.add(text.toString()));
      }
    }
    names.removeIf(text -> Colors.isOwnName(call, text));
    return names;
  }

  private List<IrValue> configured(Configured space, List<IrValue> color, boolean toWorking) {
    String own = space.config().working();
    Route route = toWorking ? new Route(space.name(), own, "") : new Route(own, space.name(), "");
    return ConfiguredColors.convert(call, space.config().steps(route), color);
  }

  /** The name chooses numbers, so that all the spaces share one piece of code. */
  private List<IrValue> standard(
      IrValue name, Map<Standard, List<String>> names, List<IrValue> color, boolean toWorking) {
    List<Standard> spaces = List.copyOf(names.keySet());
    List<IrValue> description =
        Tables.byName(
            call.builder(),
            name,
            List.copyOf(names.values()),
            DESCRIPTION,
            index ->
                describe(
                    index < 0 ? new Standard(Curve.LINEAR, null) : spaces.get(index),
                    index >= 0,
                    toWorking));
    List<IrValue> converted =
        call.run(
            toWorking ? "standard_to_rgb" : "rgb_to_standard",
            color,
            description.subList(1, description.size()));
    return ScalarOps.join(converted, description.subList(0, 1));
  }

  private List<IrValue> describe(Standard space, boolean isKnown, boolean toWorking) {
    double[] matrix =
        toWorking ? space.matrixTo(working.gamut()) : space.matrixFrom(working.gamut());
    List<IrValue> description = new ArrayList<>();
    description.add(Constant.of(isKnown));
    description.add(Constant.of(space.curve() == Curve.SRGB ? 1 : 0));
    description.add(Constant.of((float) space.curve().power()));
    description.add(Constant.of(matrix == null ? 0 : 1));
    for (int i = 0; i < 9; i++) {
      description.add(Constant.of(matrix == null ? 0f : (float) matrix[i]));
    }
    return description;
  }
}
