package dev.chiaro.internal.cli.bake;

import dev.chiaro.DataType;
import dev.chiaro.LayerParameter;
import dev.chiaro.internal.cli.grid.Picture;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.SampleType;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An output to bake, and what {@code --output NAME:OPTION:...} says of it.
 *
 * @param name as the user gave it, which goes into the names of files and layers
 * @param colorSpace of the file; empty for the usual one
 * @param depth null for the usual one
 */
public record BakedOutput(
    String name,
    LayerParameter parameter,
    @Nullable LayerParameter alpha,
    Kind kind,
    String colorSpace,
    @Nullable SampleType depth) {
  private static final Pattern OPTION =
      Pattern.compile(
          "(?s)(.+):(color|data|signed|tangent|uint8|uint16|half|float|(?:alpha|colorspace)=[^:]+)");

  /** What the numbers are, and so how they are stored. */
  public enum Kind {
    COLOR,
    DATA,
    /** Data from -1 to 1, which is stored from 0 to 1. */
    SIGNED,
    /** A direction, which is stored as signed data along the surface's tangents and normal. */
    TANGENT
  }

  /** An output without options. */
  public static BakedOutput of(LayerParameter parameter) {
    return parse(parameter.parameter().name(), _ -> parameter);
  }

  /** Options are taken from the end, since a layer's name may hold colons. */
  public static BakedOutput parse(String text, Function<String, LayerParameter> parameters) {
    String name = text;
    LayerParameter alpha = null;
    Kind kind = null;
    String colorSpace = "";
    SampleType depth = null;
    for (Matcher last = OPTION.matcher(name); last.matches(); last = OPTION.matcher(name)) {
      name = last.group(1);
      String[] option = last.group(2).split("=", 2);
      switch (option[0]) {
        case "alpha" -> alpha = parameters.apply(option[1]);
        case "colorspace" -> colorSpace = option[1];
        case "color", "data", "signed", "tangent" ->
            kind = Kind.valueOf(option[0].toUpperCase(Locale.ROOT));
        default -> depth = SampleType.valueOf(option[0].toUpperCase(Locale.ROOT));
      }
    }
    if (name.indexOf(':', name.lastIndexOf('.') + 1) >= 0) {
      throw new DiagnosticException(
          "--output "
              + text
              + ": the options are color, data, signed, tangent, alpha=NAME, colorspace=NAME, uint8, uint16, half and float");
    }
    LayerParameter parameter = parameters.apply(name);
    boolean isColor = parameter.type().equals(DataType.COLOR) || !colorSpace.isEmpty();
    BakedOutput output =
        new BakedOutput(
            name,
            parameter,
            alpha,
            kind != null ? kind : isColor ? Kind.COLOR : Kind.DATA,
            colorSpace,
            depth);
    Picture.requireNumbers(parameter);
    String problem = output.problem();
    if (!problem.isEmpty()) {
      throw new DiagnosticException("--output " + text + ": " + problem);
    }
    return output;
  }

  private String problem() {
    DataType type = parameter.type();
    if (kind == Kind.TANGENT && !type.isTriple()) {
      return "tangent needs a direction, not a " + type;
    } else if ((kind == Kind.COLOR || alpha != null) && components() != 1 && components() != 3) {
      return "a color, or what has alpha, needs 1 or 3 numbers, not a " + type;
    } else if (alpha != null
        && !alpha.type().equals(DataType.FLOAT)
        && !alpha.type().equals(DataType.INT)) {
      return "alpha must be a float or an int, not a " + alpha.type();
    }
    return kind != Kind.COLOR && !colorSpace.isEmpty() ? "only a color has a color space" : "";
  }

  /** Its channels before any alpha. */
  int components() {
    return parameter.type().components();
  }

  public int channels() {
    return components() + (alpha == null ? 0 : 1);
  }

  /** Those that the group must be built with. */
  public List<LayerParameter> parameters() {
    return alpha == null ? List.of(parameter) : List.of(parameter, alpha);
  }
}
