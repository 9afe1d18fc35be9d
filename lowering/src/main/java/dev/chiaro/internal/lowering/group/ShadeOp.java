package dev.chiaro.internal.lowering.group;

import dev.chiaro.internal.frontend.oso.Op;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table of the ops that a master may hold. A row's name in lower case is the op's name in
 * {@code .oso}. Each family is lowered by one exhaustive switch, so the compiler points to where a
 * new row needs code.
 */
public sealed interface ShadeOp {
  /** What an op does beside computing its results. */
  enum Trait {
    /** It must run even if nothing reads its results. */
    EFFECT,
    /** Operand 1 names a file that it reads. */
    READS_FILE,
    NOISE,
    READS_CHARACTERS,
    MAKES_STRING
  }

  /** Control flow, and the ops that do nothing. */
  enum Control implements ShadeOp {
    IF,
    FOR,
    WHILE,
    DOWHILE,
    BREAK,
    CONTINUE,
    RETURN,
    EXIT,
    FUNCTIONCALL,
    FUNCTIONCALL_NR,
    NOP,
    END,
    USEPARAM
  }

  /** The ops that copy and index values, and those on the bits of ints. */
  enum Data implements ShadeOp {
    ASSIGN,
    ARRAYCOPY,
    ARRAYLENGTH,
    AREF,
    AASSIGN,
    COMPREF,
    COMPASSIGN,
    MXCOMPREF,
    MXCOMPASSIGN,
    BITAND,
    BITOR,
    XOR,
    SHL,
    SHR,
    COMPL,
    AND,
    OR
  }

  /** Each makes its type from numbers, which may follow the name of their space. */
  enum Constructor implements ShadeOp {
    COLOR,
    POINT,
    VECTOR,
    NORMAL,
    MATRIX
  }

  /** The six comparisons. */
  enum Comparison implements ShadeOp {
    EQ,
    NEQ,
    LT,
    LE,
    GT,
    GE
  }

  /** What the group's lowering knows of a symbol. */
  enum Query implements ShadeOp {
    ISCONNECTED,
    ISCONSTANT
  }

  /**
   * Functions of floats that apply to each component. These need no Java: a row calls the library's
   * function of its name, with {@code osl_} before it.
   */
  enum ByComponent implements ShadeOp {
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    ATAN2,
    SINH,
    COSH,
    TANH,
    DEGREES,
    RADIANS,
    EXP,
    EXP2,
    EXPM1,
    LOG,
    LOG2,
    LOG10,
    LOGB,
    SQRT,
    INVERSESQRT,
    CBRT,
    ERF,
    ERFC,
    FLOOR,
    CEIL,
    ROUND,
    TRUNC,
    SIGN,
    STEP,
    SMOOTHSTEP,
    ISNAN,
    ISINF,
    ISFINITE,
    FILTERWIDTH
  }

  /** The other functions that need no more of the host than its spaces. */
  enum Builtin implements ShadeOp {
    ADD,
    SUB,
    MUL,
    DIV,
    NEG,
    MOD,
    FMOD,
    MIN,
    MAX,
    CLAMP,
    ABS,
    FABS,
    POW,
    MIX,
    SELECT,
    SINCOS,
    DOT,
    CROSS,
    DISTANCE,
    LENGTH,
    AREA,
    NORMALIZE,
    CALCULATENORMAL,
    DX,
    DY,
    DZ,
    BACKFACING,
    SURFACEAREA,
    DETERMINANT,
    TRANSPOSE,
    GETMATRIX,
    TRANSFORM,
    TRANSFORMV,
    TRANSFORMN,
    TRANSFORMC,
    LUMINANCE,
    BLACKBODY,
    WAVELENGTH_COLOR,
    SPLINE,
    SPLINEINVERSE,
    HASH,
    NOISE(Trait.NOISE),
    SNOISE(Trait.NOISE),
    CELLNOISE(Trait.NOISE),
    HASHNOISE(Trait.NOISE),
    PNOISE(Trait.NOISE),
    PSNOISE(Trait.NOISE);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes an immutable set.
    private final Set<Trait> traits;

    Builtin(Trait... traits) {
      this.traits = Set.of(traits);
    }

    @Override
    public Set<Trait> traits() {
      return traits;
    }
  }

  /** The ops that become calls of services. */
  enum Host implements ShadeOp {
    PRINTF(Trait.EFFECT),
    FPRINTF(Trait.EFFECT),
    WARNING(Trait.EFFECT),
    ERROR(Trait.EFFECT),
    FORMAT(Trait.MAKES_STRING),
    CONCAT(Trait.MAKES_STRING),
    SUBSTR(Trait.READS_CHARACTERS, Trait.MAKES_STRING),
    STRLEN(Trait.READS_CHARACTERS),
    GETCHAR(Trait.READS_CHARACTERS),
    STARTSWITH(Trait.READS_CHARACTERS),
    ENDSWITH(Trait.READS_CHARACTERS),
    STOI(Trait.READS_CHARACTERS),
    STRTOI(Trait.READS_CHARACTERS),
    STOF(Trait.READS_CHARACTERS),
    STRTOF(Trait.READS_CHARACTERS),
    REGEX_SEARCH(Trait.READS_CHARACTERS),
    REGEX_MATCH(Trait.READS_CHARACTERS),
    SPLIT,
    GETATTRIBUTE,
    GETMESSAGE,
    SETMESSAGE(Trait.EFFECT),
    DICT_FIND,
    DICT_NEXT,
    DICT_VALUE,
    RAYTYPE,
    TRANSFORMU,
    CLOSURE,
    TRACE(Trait.EFFECT),
    TEXTURE(Trait.READS_FILE),
    TEXTURE3D(Trait.READS_FILE),
    ENVIRONMENT(Trait.READS_FILE),
    GETTEXTUREINFO(Trait.READS_FILE),
    POINTCLOUD_SEARCH(Trait.READS_FILE),
    POINTCLOUD_GET(Trait.READS_FILE),
    POINTCLOUD_WRITE(Trait.EFFECT);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes an immutable set.
    private final Set<Trait> traits;

    Host(Trait... traits) {
      this.traits = Set.of(traits);
    }

    @Override
    public Set<Trait> traits() {
      return traits;
    }
  }

  /** The index of the table, which is made on first need. */
  final class Names {
    private static final Map<String, ShadeOp> OPS = new HashMap<>();

    static {
      add(Control.values());
      add(Data.values());
      add(Constructor.values());
      add(Comparison.values());
      add(Query.values());
      add(ByComponent.values());
      add(Builtin.values());
      add(Host.values());
    }

    private Names() {}

    private static void add(ShadeOp[] family) {
      for (ShadeOp op : family) {
        String name = op.toString().toLowerCase(Locale.ROOT);
        boolean isCapitalised = op == Builtin.DX || op == Builtin.DY || op == Builtin.DZ;
        OPS.put(isCapitalised ? "D" + name.substring(1) : name, op);
      }
    }
  }

  /** The op's row, or null if it has none. */
  static @Nullable ShadeOp of(Op op) {
    return Names.OPS.get(op.name());
  }

  /** The traits of the op's row, if it has one. */
  static Set<Trait> traitsOf(Op op) {
    ShadeOp row = of(op);
    return row == null ? Set.of() : row.traits();
  }

  static boolean hasEffect(Op op) {
    return traitsOf(op).contains(Trait.EFFECT);
  }

  default Set<Trait> traits() {
    return Set.of();
  }
}
