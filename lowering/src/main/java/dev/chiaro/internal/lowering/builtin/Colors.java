package dev.chiaro.internal.lowering.builtin;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.lowering.group.ColorSystem;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Colour spaces, luminance and spectra, in the colour system of one group. */
final class Colors {
  private static final String UNKNOWN = "Unknown color space transformation \"%s\" -> \"%s\"";

  private static final Map<ColorSystem, List<IrValue>> BLACKBODY_TABLES = new ConcurrentHashMap<>();

  /** The spaces, in the order of {@link #names}. */
  private enum Space {
    RGB,
    HSV,
    HSL,
    YIQ,
    XYZ,
    XYY,
    SRGB
  }

  private static final List<Space> SPACES = List.of(Space.values());

  /** Three floats, and whether the space was known. */
  static final List<Type> CONVERTED =
      List.of(Type.Scalar.FLOAT, Type.Scalar.FLOAT, Type.Scalar.FLOAT, Type.Scalar.BOOL);

  private List<IrValue> xyzToRgb = List.of();
  private List<IrValue> rgbToXyz = List.of();
  private List<IrValue> weights = List.of();

  List<IrValue> transform(BuiltinArguments call) {
    IrValue from = call.typed(1, OslType.STRING);
    IrValue to = call.typed(2, OslType.STRING);
    List<IrValue> color = call.triple(3);
    return from instanceof Constant && from.equals(to) ? color : convert(call, from, to, color);
  }

  /** {@code color(space, ...)}, which as in the reference has no derivatives. */
  List<IrValue> fromSpace(BuiltinArguments call, List<IrValue> color) {
    IrValue from = call.typed(1, OslType.STRING);
    return ScalarOps.detach(call.builder(), convert(call, from, Constant.of("RGB"), color));
  }

  List<IrValue> luminance(BuiltinArguments call) {
    if (weights.isEmpty()) {
      weights = call.run("luminance_weights", rgbToXyz(call));
    }
    return call.run("osl_dot", call.triple(1), weights);
  }

  List<IrValue> wavelength(BuiltinArguments call) {
    return call.run("osl_wavelength_color", List.of(call.site().number(1)), xyzToRgb(call));
  }

  List<IrValue> blackbody(BuiltinArguments call) {
    LlvmUtil builder = call.builder();
    List<IrValue> kelvin = List.of(call.site().number(1));
    List<IrValue> place = call.run("blackbody_place", kelvin);
    return builder.opIf(
        ScalarOps.truth(builder, place.getFirst()),
        BuiltinArguments.floatTypes(3),
        done -> {
          List<IrValue> arguments = new ArrayList<>(kelvin);
          arguments.addAll(blackbodyEntry(call, place.get(1)));
          arguments.addAll(
              blackbodyEntry(call, builder.op(Primitive.ADD, place.get(1), ScalarOps.INT_ONE)));
          arguments.add(place.get(2));
          builder.opExit(done, call.run("blackbody_between", arguments));
        },
        done -> builder.opExit(done, call.run("blackbody_sum", kelvin, xyzToRgb(call))));
  }

  private List<IrValue> blackbodyEntry(BuiltinArguments call, IrValue index) {
    if (index instanceof Constant known) {
      return blackbodyRow(call, call.run("planck_table", List.of()), known.bits());
    }
    List<IrValue> table = BLACKBODY_TABLES.get(system(call));
    if (table == null) {
      table = new ArrayList<>();
      List<IrValue> xyz = call.run("planck_table", List.of());
      for (int i = 0; i < xyz.size() / 3; i++) {
        table.addAll(blackbodyRow(call, xyz, i));
      }
      BLACKBODY_TABLES.put(system(call), table);
    }
    List<IrValue> entry = new ArrayList<>(3);
    for (int i = 0; i < 3; i++) {
      entry.add(call.tables().choose(call.builder(), index, ScalarOps.column(table, i, 3)));
    }
    return entry;
  }

  private List<IrValue> blackbodyRow(BuiltinArguments call, List<IrValue> xyz, int row) {
    int start = 3 * Math.clamp(row, 0, xyz.size() / 3 - 1);
    return call.run("blackbody_entry", xyz.subList(start, start + 3), xyzToRgb(call));
  }

  /** An unknown space is reported, and leaves the colour as it is. */
  private List<IrValue> convert(
      BuiltinArguments call, IrValue from, IrValue to, List<IrValue> color) {
    if (from instanceof Constant source && to instanceof Constant target) {
      String first = source.asString().toString();
      String second = target.asString().toString();
      List<IrValue> direct =
          isOwnName(call, first) || isOwnName(call, second)
              ? null
              : new NamedColors(call).between(first, second, color);
      if (direct != null) {
        return direct;
      }
    }
    LlvmUtil builder = call.builder();
    List<IrValue> rgb = step(call, from, color, true);
    List<IrValue> result = step(call, to, rgb.subList(0, 3), false);
    IrValue known = builder.op(Primitive.BAND, rgb.getLast(), result.getLast());
    builder.opUnless(known, () -> call.report(UNKNOWN, from, to));
    return ScalarOps.select(builder, known, result.subList(0, 3), color);
  }

  private List<IrValue> step(
      BuiltinArguments call, IrValue name, List<IrValue> color, boolean toRgb) {
    return Tables.byName(
        call.builder(),
        name,
        names(call),
        CONVERTED,
        index -> {
          if (index < 0) {
            return new NamedColors(call).convert(name, color, toRgb);
          }
          Space space = SPACES.get(index);
          List<IrValue> result = toRgb ? toRgb(call, space, color) : fromRgb(call, space, color);
          return ScalarOps.join(result, List.of(Constant.TRUE));
        });
  }

  /** Whether it is one of the names that the language itself gives a meaning. */
  static boolean isOwnName(BuiltinArguments call, String name) {
    for (List<String> spellings : names(call)) {
      if (spellings.contains(name)) {
        return true;
      }
    }
    return false;
  }

  private static List<List<String>> names(BuiltinArguments call) {
    return List.of(
        List.of("rgb", "RGB", "linear", system(call).spaceName()),
        List.of("hsv"),
        List.of("hsl"),
        List.of("YIQ"),
        List.of("XYZ"),
        List.of("xyY"),
        List.of("sRGB"));
  }

  private List<IrValue> toRgb(BuiltinArguments call, Space space, List<IrValue> color) {
    return switch (space) {
      case RGB -> color;
      case HSV -> call.run("hsv_to_rgb", color);
      case HSL -> call.run("hsl_to_rgb", color);
      case YIQ -> call.run("yiq_to_rgb", color);
      case XYZ -> call.run("osl_transformv", xyzToRgb(call), color);
      case XYY -> toRgb(call, Space.XYZ, call.run("xyy_to_xyz", color));
      case SRGB -> call.run("srgb_to_rgb", color);
    };
  }

  private List<IrValue> fromRgb(BuiltinArguments call, Space space, List<IrValue> color) {
    return switch (space) {
      case RGB -> color;
      case HSV -> call.run("rgb_to_hsv", color);
      case HSL -> call.run("rgb_to_hsl", color);
      case YIQ -> call.run("rgb_to_yiq", color);
      case XYZ -> call.run("osl_transformv", rgbToXyz(call), color);
      case XYY -> call.run("xyz_to_xyy", fromRgb(call, Space.XYZ, color));
      case SRGB -> call.run("rgb_to_srgb", color);
    };
  }

  private List<IrValue> xyzToRgb(BuiltinArguments call) {
    if (xyzToRgb.isEmpty()) {
      List<IrValue> chromaticities = new ArrayList<>();
      for (float coordinate : system(call).chromaticities()) {
        chromaticities.add(Constant.of(coordinate));
      }
      xyzToRgb = call.run("xyz_to_rgb_matrix", chromaticities);
    }
    return xyzToRgb;
  }

  private List<IrValue> rgbToXyz(BuiltinArguments call) {
    if (rgbToXyz.isEmpty()) {
      rgbToXyz = call.run("rgb_to_xyz_matrix", xyzToRgb(call));
    }
    return rgbToXyz;
  }

  private static ColorSystem system(BuiltinArguments call) {
    return call.site().group().options().colorSystem();
  }
}
