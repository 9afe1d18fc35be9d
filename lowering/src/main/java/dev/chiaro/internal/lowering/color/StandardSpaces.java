package dev.chiaro.internal.lowering.color;

import dev.chiaro.internal.lowering.color.ColorSpace.Standard;
import dev.chiaro.internal.lowering.group.ColorSystem;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spaces that need no config, by their names in MaterialX and in the ACES configs. */
public final class StandardSpaces {
  private static final Gamut ADOBE = Gamut.of(ColorSystem.ADOBE_RGB);
  private static final Gamut AP0 = Gamut.of(ColorSystem.ACES2065_1);
  private static final Gamut AP1 = Gamut.of(ColorSystem.ACES_CG);
  private static final Gamut P3 = Gamut.onD65(List.of(0.68f, 0.32f, 0.265f, 0.69f, 0.15f, 0.06f));
  private static final Gamut REC2020 =
      Gamut.onD65(List.of(0.708f, 0.292f, 0.17f, 0.797f, 0.131f, 0.046f));

  private static final List<String> SUFFIXES = List.of("scene", "texture", "tx");

  /**
   * The spellings of each space. The least ambiguous come first, since a config is asked in turn.
   */
  private static final Map<Standard, List<String>> SPELLINGS = new LinkedHashMap<>();

  private static final Map<String, Standard> BY_KEY = new HashMap<>();

  static {
    add(Curve.LINEAR, null, "raw|Raw|Utility - Raw|data|none|Non-Color|linear|scene_linear");
    add(
        Curve.LINEAR,
        Gamut.REC709,
        "lin_rec709|lin_rec709_scene|lin_rec709_srgb|lin_srgb|Linear Rec.709 (sRGB)|Linear Rec.709"
            + "|Utility - Linear - Rec.709|Utility - Linear - sRGB|linear_srgb");
    add(
        Curve.SRGB,
        Gamut.REC709,
        "srgb_texture|srgb_tx|srgb_rec709_scene|srgb_rec709|sRGB - Texture|Utility - sRGB - Texture"
            + "|Input - Generic - sRGB - Texture|sRGB Encoded Rec.709 (sRGB)|sRGB|sRGB - Display"
            + "|srgb_display|srgb_rec709_display");
    add(Curve.GAMMA_18, Gamut.REC709, gammaOnRec709("1.8"));
    add(
        Curve.GAMMA_22,
        Gamut.REC709,
        gammaOnRec709("2.2") + "|Gamma 2.2 Rec.709 - Display|g22_rec709_display");
    add(
        Curve.GAMMA_24,
        Gamut.REC709,
        gammaOnRec709("2.4")
            + "|rec709_display|Utility - Rec.709 - Display|ocio:g24_rec709_scene|g24_rec709_display"
            + "|Rec.1886 Rec.709 - Display|rec1886_rec709_display");
    add(Curve.LINEAR, AP0, "ACES2065-1|ACES - ACES2065-1|aces2065_1|lin_ap0|lin_ap0_scene|aces");
    add(Curve.LINEAR, AP1, "ACEScg|acescg|ACES - ACEScg|lin_ap1|lin_ap1_scene");
    add(
        Curve.SRGB,
        AP1,
        "srgb_ap1|srgb_ap1_scene|sRGB Encoded AP1|sRGB Encoded AP1 - Texture|srgb_encoded_ap1_tx");
    add(
        Curve.GAMMA_22,
        AP1,
        "g22_ap1|g22_ap1_scene|g22_ap1_tx|Gamma 2.2 Encoded AP1|g22_encoded_ap1"
            + "|Gamma 2.2 AP1 - Texture");
    add(
        Curve.LINEAR,
        ADOBE,
        "lin_adobergb|lin_adobergb_scene|Linear AdobeRGB|Utility - Linear - Adobe RGB");
    add(
        Curve.ADOBE,
        ADOBE,
        "g22_adobergb_scene|g22_encoded_adobergb|Gamma 2.2 Encoded AdobeRGB|adobergb|AdobeRGB");
    add(
        Curve.LINEAR,
        P3,
        "lin_p3d65|lin_p3d65_scene|lin_displayp3|Linear P3-D65|Linear Display P3"
            + "|Utility - Linear - P3-D65");
    add(
        Curve.SRGB,
        P3,
        "srgb_p3d65|srgb_p3d65_scene|srgb_displayp3|sRGB Encoded P3-D65|srgb_encoded_p3d65_tx"
            + "|sRGB Encoded P3-D65 - Texture|Display P3 - Display|displayp3_display"
            + "|srgb_p3d65_display|displayp3");
    add(
        Curve.LINEAR,
        REC2020,
        "lin_rec2020|lin_rec2020_scene|Linear Rec.2020|Utility - Linear - Rec.2020");
    // OSL's name for the linear space. A config is not asked for it, as most mean a curve by it.
    BY_KEY.put("rec709", new Standard(Curve.LINEAR, Gamut.REC709));
  }

  private StandardSpaces() {}

  private static String gammaOnRec709(String gamma) {
    return ("g#_rec709|g#_rec709_tx|g#_rec709_scene|g#_encoded_rec709|Gamma @ Encoded Rec.709"
            + "|Gamma @ Rec.709 - Texture|Utility - Gamma @ - Rec.709 - Texture|gamma#")
        .replace("#", gamma.replace(".", ""))
        .replace("@", gamma);
  }

  private static void add(Curve curve, @Nullable Gamut gamut, String names) {
    Standard space = new Standard(curve, gamut);
    List<String> spellings = List.of(names.split("\\|", 0));
    SPELLINGS.put(space, spellings);
    for (String spelling : spellings) {
      BY_KEY.put(key(spelling), space);
    }
  }

  private static String key(String name) {
    StringBuilder letters = new StringBuilder();
    for (char letter : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if (Character.isLetterOrDigit(letter)) {
        letters.append(letter);
      }
    }
    String word = letters.toString();
    for (String suffix : SUFFIXES) {
      if (word.endsWith(suffix)) {
        return word.substring(0, word.length() - suffix.length());
      }
    }
    return word;
  }

  /** The space with a name, whose case, spaces and punctuation do not count; or null. */
  public static @Nullable Standard named(String name) {
    return BY_KEY.get(key(name));
  }

  /** Each space with its usual spellings. */
  public static Map<Standard, List<String>> spellings() {
    return Collections.unmodifiableMap(SPELLINGS);
  }

  /** A config's own name for a space, or null if it has it under none of the usual ones. */
  public static @Nullable String nameIn(ColorConfig config, Standard space) {
    for (String spelling : SPELLINGS.getOrDefault(space, List.of())) {
      String name = config.find(spelling);
      if (name != null) {
        return name;
      }
    }
    return null;
  }
}
