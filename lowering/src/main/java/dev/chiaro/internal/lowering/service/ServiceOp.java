package dev.chiaro.internal.lowering.service;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Extern.Effect;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.Type.Scalar;
import java.util.List;
import java.util.Locale;

/**
 * The table of the externals that lowered code calls, each with its arguments and results.
 * Everything that a service needs is an argument, so a module stands alone as text.
 *
 * <ul>
 *   <li><em>text</em> is a format, a string that gives the number of scalars in each OSL argument
 *       ({@code "3 1"}), and those scalars.
 *   <li>A <em>type</em> is spelt as in {@code .oso}, and a <em>place</em> as {@code file:line}.
 *   <li>A <em>datum</em> is a bool for found, the scalars, and for floats their x and then their y
 *       derivatives.
 * </ul>
 *
 * <p>Renderers that link exported code implement these too, from {@code docs/export.md}.
 */
public enum ServiceOp {
  /** {@code (prefix, text)}. */
  PRINT(Effect.WRITES),
  /** {@code (prefix, text)}. */
  WARNING(Effect.WRITES),
  /** {@code (prefix, text)}. */
  ERROR(Effect.WRITES),
  /** {@code (file, text)}. */
  APPEND(Effect.WRITES),

  /** {@code (text) -> string}. */
  FORMAT(Effect.PURE),
  /** {@code (strings...) -> string}. */
  CONCAT(Effect.PURE),
  STRLEN(Effect.PURE),
  HASH(Effect.PURE),
  GETCHAR(Effect.PURE),
  STARTSWITH(Effect.PURE),
  ENDSWITH(Effect.PURE),
  STOI(Effect.PURE),
  STOF(Effect.PURE),
  SUBSTR(Effect.PURE),
  /** {@code (string, separator, limit) -> (count, pieces...)}. */
  SPLIT(Effect.PURE),
  /** {@code (subject, pattern, whole) -> (matched, problem or "", bounds...)}. */
  REGEX(Effect.PURE, "a regular expression"),

  /** {@code (from, to) -> (from is known, to is known, 16 floats)}. */
  MATRIX(Effect.STABLE, "a change of space"),
  /** The same for one point. Exported code never calls it. */
  MATRIX_AT(Effect.POINT, "a change of space"),
  /** {@code (from, to) -> (convertible, factor)}. */
  UNITS(Effect.STABLE, "transformu()"),
  /** {@code (name) -> int}. */
  RAYTYPE(Effect.STABLE),

  /** {@code (object, name, index or -1, type) -> datum}. */
  ATTRIBUTE(Effect.POINT, "getattribute()"),
  /** {@code (name, type) -> datum}. */
  USERDATA(Effect.POINT),
  /**
   * {@code (origin, its x and y derivatives, direction, its derivatives, mindist, maxdist, shade,
   * traceset) -> int}.
   */
  TRACE(Effect.WRITES),
  /** {@code (name, type) -> (hit, datum)}. */
  TRACE_MESSAGE(Effect.WRITES, "getmessage() from a trace"),
  /** {@code (name, type, layer, place, scalars...)}. */
  SET_MESSAGE(Effect.WRITES),
  /** {@code (name, type, layer, place, strict) -> (found, scalars...)}. */
  GET_MESSAGE(Effect.WRITES),

  /** {@code (name, the arguments' types joined by commas, place, scalars...) -> closure}. */
  CLOSURE(Effect.POINT),
  /** {@code (closure, closure) -> closure}. */
  CLOSURE_ADD(Effect.POINT),
  /** {@code (closure, r, g, b) -> closure}. */
  CLOSURE_MUL(Effect.POINT),
  /** {@code (closure) -> string}. */
  CLOSURE_TEXT(Effect.POINT, "making a string of a closure"),

  /** {@code (document or node, query) -> (node, problem or "")}. */
  DICT_FIND(Effect.STABLE),
  /** {@code (node) -> node}. */
  DICT_NEXT(Effect.STABLE),
  /** {@code (node, attribute) -> (found, scalars...)}. */
  DICT_VALUE(Effect.STABLE),

  /**
   * A look-up by the renderer: {@code (file, op, the point and its x, y and z derivatives, blur,
   * width and wrap along each axis, fill, firstchannel, subimage, its name, interp, colorspace) ->
   * (answered, problem or "", 4 channels, their x and then their y derivatives)}.
   */
  TEXTURE(Effect.POINT, "a look-up by the renderer's own texture system"),
  /** {@code (file, name, type, has a point, s, t) -> (answered, datum)}, by the renderer. */
  TEXTURE_INFO(Effect.POINT, "a look-up by the renderer's own texture system"),
  /**
   * {@code (file, subimage, its name, colorspace, working space, UDIM tile's u and v) -> layout},
   * which starts with the handle of an image.
   */
  IMAGE_OPEN(Effect.STABLE, "a choice of image"),
  /** As {@code image_texels} in the library's {@code texels.h}. */
  IMAGE_TEXELS(Effect.STABLE),
  /** {@code (file, name, type, UDIM tile's u and v) -> (an unreadable image or 0, datum)}. */
  IMAGE_INFO(Effect.STABLE, "gettextureinfo()"),
  /** {@code (unreadable image, whether to report it, scalar) -> (message, that scalar)}. */
  IMAGE_FAULT(Effect.POINT),
  /**
   * {@code (file, op, place, scalars...) -> (what to say of the missing file, those scalars)}. Only
   * exported code has it, where the renderer serves no look-ups.
   */
  MISSING_IMAGE(Effect.WRITES),

  /**
   * {@code (cloud, place, x, y, z, radius, limit) -> (count, neighbours...)}. A neighbour is its
   * index, its distance, and the unit vector from it to the centre.
   */
  CLOUD_SEARCH(Effect.POINT, "pointcloud_search()"),
  /**
   * {@code (cloud, place, attribute, element type, count, indices...) -> (found, scalars filled,
   * scalars...)}.
   */
  CLOUD_GET(Effect.POINT, "pointcloud_get()"),
  /** {@code (cloud, place, x, y, z, each attribute's name, type and scalars...) -> int}. */
  CLOUD_WRITE(Effect.WRITES, "pointcloud_write()");

  /** The only name by which services hear of common space. */
  public static final String COMMON_SPACE = "common";

  /** The error for a space that the renderer does not know, with {@code %s} for its name. */
  public static final String UNKNOWN_SPACE = "Unknown transformation \"%s\"";

  /** The version of the language, as the attribute {@code osl:version} gives it. */
  public static final int OSL_VERSION = 11506;

  private final Effect effect;
  private final String text = name().toLowerCase(Locale.ROOT);
  private final String stem = "osl." + text + ".";
  private final String description;

  ServiceOp(Effect effect) {
    this(effect, "");
  }

  ServiceOp(Effect effect, String description) {
    this.effect = effect;
    this.description = description;
  }

  /** What a shader's author knows it as. */
  public String description() {
    return description.isEmpty() ? text + "()" : description;
  }

  @Override
  public String toString() {
    return text;
  }

  /** The op behind an external that {@link #extern} made. */
  public static ServiceOp of(Extern extern) {
    for (ServiceOp op : values()) {
      if (op.is(extern)) {
        return op;
      }
    }
    throw new IrException("no service is called '" + extern.name() + "'");
  }

  /** Whether an external, which may be of any kind, is of this op. */
  public boolean is(Extern extern) {
    return extern.name().startsWith(stem);
  }

  /** False for an external that a tool has put into the code. */
  public static boolean isService(Extern extern) {
    return extern.name().startsWith("osl.");
  }

  /**
   * The external of this op with one signature, which its name spells: {@code osl.substr.si2.s}.
   */
  public Extern extern(List<Scalar> parameters, List<Scalar> results) {
    return new Extern(
        stem + letters(parameters) + "." + letters(results), effect, parameters, results);
  }

  private static String letters(List<Scalar> types) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < types.size()) {
      int start = at;
      while (at < types.size() && types.get(at) == types.get(start)) {
        at++;
      }
      out.append(Character.toLowerCase(types.get(start).name().charAt(0)));
      if (at - start > 1) {
        out.append(at - start);
      }
    }
    return out.isEmpty() ? "v" : out.toString();
  }
}
