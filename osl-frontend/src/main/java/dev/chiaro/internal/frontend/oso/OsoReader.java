package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code .oso} text from any {@code oslc}. It checks the syntax, the symbols and the nesting
 * of jumps; whether an op exists and suits its arguments is for lowering to say.
 */
public final class OsoReader {
  /** The deepest nesting of branches, loops and inlined calls in a master. */
  public static final int MAX_NESTING = 5000;

  /** The most scalars that the defaults and constants of a master may hold together. */
  public static final int MAX_VALUES = 1 << 24;

  public static final int MAX_OPS = 1_500_000;
  public static final int MAX_SYMBOLS = 2_000_000;

  static final String MAIN = "___main___";
  private static final SymbolKind[] KINDS = SymbolKind.values();
  private static final int MAX_FILE_MEBIBYTES = 256;

  private final OsoScanner in;
  private final List<Symbol> symbols = new ArrayList<>();
  private final Map<String, Integer> symbolIndex = new HashMap<>();
  private final List<Op> ops = new ArrayList<>();
  private final List<Span> opSpans = new ArrayList<>();
  private final Set<String> sections = new HashSet<>();
  private CodeRange main = CodeRange.EMPTY;
  private int valueCount;
  private String sourceFile = "";
  private int sourceLine;

  private OsoReader(SourceFile file) {
    in = new OsoScanner(file);
  }

  /**
   * Reads a file.
   *
   * @throws DiagnosticException if it is unreadable or malformed
   */
  public static Master read(Path path) {
    return read(SourceFile.read(path, MAX_FILE_MEBIBYTES));
  }

  /**
   * Reads text that is already in memory.
   *
   * @throws DiagnosticException if it is malformed
   */
  public static Master read(SourceFile file) {
    return new OsoReader(file).master();
  }

  private Master master() {
    version();
    in.nextLine();
    String kind = in.word("the kind of shader");
    String name = in.word("the shader's name");
    List<Metadata> metadata = new ArrayList<>();
    declarationHints(metadata, new ArrayList<>());
    while (true) {
      in.nextLine();
      String word = in.word("a symbol or 'code'");
      if (word.equals("code")) {
        break;
      }
      symbol(symbolKind(word));
    }
    boolean more = true;
    while (more) {
      more = section();
    }
    if (!sections.contains(MAIN)) {
      throw in.error("the shader has no main code");
    }
    return new Master(kind, name, metadata, symbols, ops, main);
  }

  private void version() {
    in.nextLine();
    if (!in.atWord() || !in.word("a header").equals("OpenShadingLanguage")) {
      throw in.error("not a compiled shader: it does not start with 'OpenShadingLanguage'");
    }
    float version = in.real();
    if (!(version < 2)) {
      throw in.error("version " + version + " of the .oso format is not supported");
    }
    in.endLine();
  }

  private SymbolKind symbolKind(String word) {
    for (SymbolKind kind : KINDS) {
      if (kind.keyword().equals(word)) {
        return kind;
      }
    }
    throw in.error("unknown kind of symbol '" + word + "'");
  }

  private void symbol(SymbolKind kind) {
    if (symbols.size() == MAX_SYMBOLS) {
      throw in.error("the shader passes the limit of " + MAX_SYMBOLS + " symbols");
    }
    OslType type = type();
    String name = in.word("the symbol's name");
    boolean hasValues = kind.isParam() || kind == SymbolKind.CONST;
    Values values = hasValues ? values(type) : Values.NONE;
    if (kind == SymbolKind.CONST && values.size() == 0) {
      throw in.error("a constant cannot be of type " + type);
    }
    List<Metadata> metadata = new ArrayList<>();
    List<String> fields = new ArrayList<>();
    declarationHints(metadata, fields);
    symbolIndex.put(name, symbols.size());
    symbols.add(new Symbol(kind, type, name, values, metadata, fields, CodeRange.EMPTY));
  }

  private OslType type() {
    String word = in.word("a type");
    OslType element;
    if (word.equals("struct")) {
      element = OslType.struct(in.word("the struct's name"));
    } else {
      BaseType base = BaseType.named(word.equals("closure") ? "closure " + in.word("color") : word);
      if (base == null || base == BaseType.VOID) {
        throw in.error("unknown type '" + word + "'");
      }
      element = OslType.of(base);
    }
    if (!in.accept('[')) {
      return element;
    }
    int length = in.peek() == ']' ? OslType.UNSIZED : in.integer();
    if (length < OslType.UNSIZED || length > OslType.MAX_ARRAY_LENGTH) {
      throw in.error("an array length must be from 1 to " + OslType.MAX_ARRAY_LENGTH);
    }
    in.expect(']');
    return element.arrayOf(length);
  }

  private Values values(OslType type) {
    if (type.base() == BaseType.INT) {
      List<Integer> list = new ArrayList<>();
      while (moreValues()) {
        list.add(in.integer());
      }
      return new Values.Ints(fitted(list, type, 0));
    }
    if (type.base() == BaseType.STRING) {
      List<ByteString> list = new ArrayList<>();
      while (moreValues()) {
        list.add(in.string());
      }
      return new Values.Strings(fitted(list, type, ByteString.EMPTY));
    }
    List<Float> list = new ArrayList<>();
    while (moreValues()) {
      list.add(in.real());
    }
    return type.base().isFloatBased() ? new Values.Floats(fitted(list, type, 0f)) : Values.NONE;
  }

  private boolean moreValues() {
    in.accept(',');
    char next = in.peek();
    return next != '\n' && next != '%' && next != '}';
  }

  /** Pads with zeros, or drops the extra values that some compilers write for computed defaults. */
  private <T> List<T> fitted(List<T> list, OslType type, T zero) {
    int size = type.componentCount();
    if (type.isUnsizedArray()) {
      size *= Math.clamp(Math.ceilDiv(list.size(), size), 1, OslType.MAX_ARRAY_LENGTH);
    }
    valueCount += size;
    if (valueCount > MAX_VALUES) {
      throw in.error("the shader's values pass the limit of " + MAX_VALUES);
    }
    while (list.size() < size) {
      list.add(zero);
    }
    return list.subList(0, size);
  }

  private void declarationHints(List<Metadata> metadata, List<String> fields) {
    for (String hint = nextHint(); hint != null; hint = nextHint()) {
      if (hint.equals("meta")) {
        OslType type = type();
        in.expect(',');
        String name = in.word("the metadata's name");
        metadata.add(new Metadata(type, name, values(type)));
      } else if (hint.equals("structfields")) {
        while (moreValues()) {
          fields.add(in.word("a field's name"));
        }
      } else {
        in.skipHintBody();
      }
      in.expect('}');
    }
  }

  /** Moves into the braces of the line's next hint that has any, and returns its name. */
  private @Nullable String nextHint() {
    while (in.accept('%')) {
      String name = in.word("a hint's name");
      if (in.accept('{')) {
        return name;
      }
    }
    in.endLine();
    return null;
  }

  /** Reads the ops that follow the word {@code code}, and says whether another section follows. */
  private boolean section() {
    String name = in.word("the name of a code section");
    Integer param = symbolIndex.get(name);
    if (!name.equals(MAIN) && (param == null || !symbols.get(param).kind().isParam())) {
      throw in.error("code section '" + name + "' belongs to no parameter");
    }
    sections.add(name);
    in.endLine();
    sourceFile = "";
    int begin = ops.size();
    String word = opName();
    while (!word.equals("end") && !word.isEmpty()) {
      op(word);
      word = opName();
    }
    CodeRange range = new CodeRange(begin, ops.size());
    JumpChecker.check(ops, opSpans, range);
    if (param == null) {
      main = range;
    } else {
      symbols.set(param, symbols.get(param).withInit(range));
    }
    return word.isEmpty();
  }

  /** Returns the name of the next op, or the empty string at the start of a section. */
  private String opName() {
    if (!in.nextLine()) {
      throw in.expected("an op or 'end'");
    }
    if (in.atNumber()) {
      in.integer();
      in.expect(':');
    }
    boolean atMargin = in.atMargin();
    String word = in.word("an op");
    return atMargin && word.equals("code") ? "" : word;
  }

  private void op(String name) {
    if (ops.size() == MAX_OPS) {
      throw in.error("the shader passes the limit of " + MAX_OPS + " ops");
    }
    opSpans.add(in.lastSpan());
    List<Integer> args = new ArrayList<>();
    while (in.atWord()) {
      String argument = in.word("an argument");
      Integer index = symbolIndex.get(argument);
      if (index == null) {
        throw in.error("no symbol '" + argument + "'");
      }
      args.add(index);
    }
    List<Integer> jumps = new ArrayList<>();
    while (in.atNumber()) {
      jumps.add(in.integer());
    }
    String argrw = null;
    List<Integer> derivArgs = new ArrayList<>();
    for (String hint = nextHint(); hint != null; hint = nextHint()) {
      switch (hint) {
        case "filename" -> sourceFile = in.string().toString();
        case "line" -> sourceLine = in.integer();
        case "argrw" -> argrw = argrw(args.size());
        case "argderivs" -> derivArgs(args.size(), derivArgs);
        default -> in.skipHintBody();
      }
      in.expect('}');
    }
    if (argrw == null) {
      argrw = args.isEmpty() ? "" : (jumps.isEmpty() ? "w" : "r") + "r".repeat(args.size() - 1);
    }
    ops.add(new Op(name, args, jumps, corrected(name, argrw), derivArgs, sourceFile, sourceLine));
  }

  private String argrw(int argCount) {
    String letters = in.letters();
    boolean valid = letters.length() == argCount;
    for (int i = 0; valid && i < argCount; i++) {
      char letter = letters.charAt(i);
      valid = letter == 'r' || letter == 'w' || letter == 'W' || letter == '-';
    }
    if (!valid) {
      throw in.error("%argrw needs one of r, w, W or - for each of " + argCount + " arguments");
    }
    return letters;
  }

  private void derivArgs(int argCount, List<Integer> positions) {
    while (moreValues()) {
      int position = in.integer();
      if (position >= 0 && position < argCount) {
        positions.add(position);
      }
    }
  }

  /** Compilers before 1.10 did not mark these arguments as written. */
  private static String corrected(String name, String argrw) {
    int written =
        switch (name) {
          case "getmatrix" -> argrw.length() - 1;
          case "regex_search", "regex_match" -> argrw.length() > 3 ? 2 : -1;
          default -> -1;
        };
    return written < 0 ? argrw : argrw.substring(0, written) + "w" + argrw.substring(written + 1);
  }
}
