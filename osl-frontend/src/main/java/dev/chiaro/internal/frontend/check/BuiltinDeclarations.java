package dev.chiaro.internal.frontend.check;

import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The globals, and the functions that {@code stdosl.h} leaves to the compiler. They stay here so
 * that a renderer's own copy of that header keeps working. Each is decoded when first named.
 *
 * <p>A signature is {@code result:parameters}, with a letter for each type: int, float, color,
 * point, vector, normal, string, {@code -} for void and {@code ?} for any. A capital is an array
 * and {@code >} marks an output. {@code *} takes any further values, {@code +} name-value pairs. Of
 * two overloads that fit equally and return the same type, the first wins.
 */
public final class BuiltinDeclarations {
  private static final Map<String, VariableEntity> GLOBALS = new HashMap<>();
  private static final Map<String, String> SIGNATURES = new HashMap<>();

  static {
    global("P", OslType.POINT, true);
    global("I", OslType.VECTOR, true);
    global("N", OslType.NORMAL, true);
    global("Ci", OslType.CLOSURE, true);
    global("Ng", OslType.NORMAL, false);
    global("Ps", OslType.POINT, false);
    global("u", OslType.FLOAT, false);
    global("v", OslType.FLOAT, false);
    global("time", OslType.FLOAT, false);
    global("dtime", OslType.FLOAT, false);
    global("dPdu", OslType.VECTOR, false);
    global("dPdv", OslType.VECTOR, false);
    global("dPdtime", OslType.VECTOR, false);

    String noises = sampled("f", "ff", "p", "pf");
    String periodic = sampled("ff", "ffff", "pp", "pfpf");
    define("cellnoise hashnoise snoise", noises);
    define("psnoise", periodic);
    define("noise", sampled("sf+", "sff+", "sp+", "spf+") + noises);
    define("pnoise", sampled("sff+", "sffff+", "spp+", "spfpf+") + periodic);
    define("random", "f: c: p: v: n:");
    define("spline", "f:sfF c:sfC p:sfP v:sfV n:sfN f:sfiF c:sfiC p:sfiP v:sfiV n:sfiN");
    define("splineinverse", "f:sfF f:sfiF");
    define("sincos", "-:f>f>f -:c>c>c -:p>p>p -:v>v>v -:n>n>n");

    define("Dx Dy Dz", "f:f v:p v:v v:n c:c");
    define("filterwidth", "f:f v:p v:v");
    define("area", "f:p");
    define("calculatenormal", "v:p");
    define("bump displace", "-:f -:sf -:v");

    define("printf warning error", "-:s*");
    define("fprintf", "-:ss*");
    define("format", "s:s*");
    define("concat", "s:ss");
    define("split", "i:s>Ssi i:s>Ss i:s>S");
    define("regex_match regex_search", "i:ss i:s>Is");

    define("texture", sampled("sff+", "sffffff+"));
    define("texture3d", sampled("sp+", "spvvv+"));
    define("environment", sampled("sv+", "svvv+"));
    define("gettextureinfo", queries("ss", "sffs"));
    define("pointcloud_search", "i:spfi+ i:spfii+");
    define("pointcloud_get", "i:sIis>A");
    define("pointcloud_write", "i:sp+");

    define("getattribute", queries("s", "ss", "si", "ssi"));
    define("getmessage", queries("s", "ss"));
    define("setmessage", "-:s? -:sA");
    define("dict_find", "i:ss i:is");
    define("dict_next", "i:i");
    define("dict_value", "i:is>?");
    define("trace", "i:pv+");
    define("surfacearea", "f:");

    define("arraylength", "i:A");
    define("isconnected isconstant", "i:?");
    define("exit", "-:");
  }

  private BuiltinDeclarations() {}

  static Set<String> names() {
    return SIGNATURES.keySet();
  }

  static Set<String> globalNames() {
    return GLOBALS.keySet();
  }

  public static List<VariableEntity> globals() {
    return List.copyOf(GLOBALS.values());
  }

  /** Returns every overload of every function. */
  public static List<FunctionEntity> functions() {
    return names().stream()
        .flatMap(name -> named(name, false).stream())
        .map(FunctionEntity.class::cast)
        .toList();
  }

  /** Returns the meanings of a name, best first. The library sees only {@code arraylength}. */
  static List<Entity> named(String name, boolean library) {
    if (library && !name.equals("arraylength")) {
      return List.of();
    }
    String signatures = SIGNATURES.get(name);
    if (signatures == null) {
      VariableEntity global = GLOBALS.get(name);
      return global == null ? List.of() : List.of(global);
    }
    List<Entity> overloads = new ArrayList<>();
    for (String signature : signatures.split(" ", 0)) {
      overloads.add(decode(name, signature));
    }
    return overloads;
  }

  private static FunctionEntity decode(String name, String signature) {
    List<FunctionEntity.Parameter> parameters = new ArrayList<>();
    FunctionEntity.Rest rest = FunctionEntity.Rest.NOTHING;
    for (int i = 2; i < signature.length(); i++) {
      switch (signature.charAt(i)) {
        case '*' -> rest = FunctionEntity.Rest.VALUES;
        case '+' -> rest = FunctionEntity.Rest.OPTIONS;
        case '>' -> {}
        default ->
            parameters.add(
                new FunctionEntity.Parameter(
                    type(signature.charAt(i)), signature.charAt(i - 1) == '>'));
      }
    }
    return new FunctionEntity(
        name, type(signature.charAt(0)), parameters, rest, true, List.of(), null);
  }

  private static OslType type(char letter) {
    return switch (letter) {
      case 'i' -> OslType.INT;
      case 'f' -> OslType.FLOAT;
      case 'c' -> OslType.COLOR;
      case 'p' -> OslType.POINT;
      case 'v' -> OslType.VECTOR;
      case 'n' -> OslType.NORMAL;
      case 's' -> OslType.STRING;
      case '-' -> OslType.VOID;
      case '?' -> Types.ANY;
      case 'A' -> Types.ANY_ARRAY;
      case 'I', 'F', 'C', 'P', 'V', 'N', 'S' ->
          type(Character.toLowerCase(letter)).arrayOf(OslType.UNSIZED);
      default -> throw new IllegalArgumentException("no type has the letter " + letter);
    };
  }

  /** Returns each list of parameters with a float, a color and a vector result. */
  private static String sampled(String... parameterLists) {
    StringBuilder out = new StringBuilder();
    for (String parameters : parameterLists) {
      out.append("f:").append(parameters).append(" c:").append(parameters);
      out.append(" v:").append(parameters).append(' ');
    }
    return out.toString();
  }

  /** Returns each list of parameters followed by a destination of any type. */
  private static String queries(String... parameterLists) {
    StringBuilder out = new StringBuilder();
    for (String parameters : parameterLists) {
      out.append("i:").append(parameters).append(">? i:").append(parameters).append(">A ");
    }
    return out.toString();
  }

  private static void define(String names, String signatures) {
    for (String name : names.split(" ", 0)) {
      SIGNATURES.put(name, signatures);
    }
  }

  private static void global(String name, OslType type, boolean writable) {
    GLOBALS.put(name, new VariableEntity(name, type, SymbolKind.GLOBAL, !writable, true, null));
  }
}
