package dev.chiaro.internal.lowering.group;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The ops that a master may hold, and what each does beside computing its results. */
public final class ShadeOps {
  /** What sets an op apart. */
  public enum Trait {
    /** It must run even if nothing reads its results. */
    EFFECT,
    /** Operand 1 names a file that it reads. */
    READS_FILE,
    NOISE,
    READS_CHARACTERS,
    MAKES_STRING
  }

  private static final Map<String, Set<Trait>> TRAITS = new HashMap<>();

  static {
    define("if for while dowhile break continue return exit functioncall functioncall_nr");
    define("nop end useparam isconnected isconstant");
    define("assign arraycopy arraylength aref aassign compref compassign mxcompref mxcompassign");
    define("color point vector normal matrix closure");
    define("add sub mul div mod neg bitand bitor xor shl shr compl and or eq neq lt le gt ge");
    define("sin cos sincos tan asin acos atan atan2 sinh cosh tanh degrees radians");
    define("exp exp2 expm1 log log2 log10 logb pow sqrt inversesqrt cbrt erf erfc");
    define("abs fabs sign floor ceil round trunc fmod min max clamp mix select step smoothstep");
    define("isnan isinf isfinite hash spline splineinverse");
    define("dot cross length distance normalize Dx Dy Dz filterwidth area calculatenormal");
    define("determinant transpose getmatrix transform transformv transformn transformu");
    define("transformc luminance blackbody wavelength_color");
    define("backfacing surfacearea raytype getattribute getmessage");
    define("dict_find dict_next dict_value split");
    define("printf fprintf warning error setmessage trace pointcloud_write", Trait.EFFECT);
    define("texture texture3d environment gettextureinfo", Trait.READS_FILE);
    define("pointcloud_search pointcloud_get", Trait.READS_FILE);
    define("noise snoise pnoise psnoise cellnoise hashnoise", Trait.NOISE);
    define("strlen getchar startswith endswith regex_search regex_match", Trait.READS_CHARACTERS);
    define("stoi stof strtoi strtof", Trait.READS_CHARACTERS);
    define("concat format", Trait.MAKES_STRING);
    define("substr", Trait.READS_CHARACTERS, Trait.MAKES_STRING);
  }

  private ShadeOps() {}

  public static boolean isKnown(String op) {
    return TRAITS.containsKey(op);
  }

  public static Set<Trait> traits(String op) {
    return TRAITS.getOrDefault(op, Set.of());
  }

  public static boolean hasEffect(String op) {
    return traits(op).contains(Trait.EFFECT);
  }

  private static void define(String names, Trait... traits) {
    Set<Trait> set = Set.of(traits);
    for (String name : names.split(" ", 0)) {
      TRAITS.put(name, set);
    }
  }
}
