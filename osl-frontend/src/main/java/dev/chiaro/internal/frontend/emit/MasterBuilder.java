package dev.chiaro.internal.frontend.emit;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.check.Struct;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.DiagnosticLog;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.CodeRange;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.OsoReader;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.frontend.oso.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the symbols and ops of one master, refuses illegal writes, and keeps the size limits.
 */
final class MasterBuilder {
  private static final String[] WRITES_FIRST = {"", "w", "wr", "wrr", "wrrr"};

  /** The inlined calls that are being emitted, innermost first. */
  final Deque<Span> callSites = new ArrayDeque<>();

  private final Map<String, Struct> structs;
  private final DiagnosticLog log;
  private final List<Slot> symbols = new ArrayList<>();
  private final List<Op> ops = new ArrayList<>();
  private final Map<List<?>, Slot> constants = new HashMap<>();

  private @Nullable Slot initializing;
  private @Nullable Span latest;
  private int slotCount;
  private int tempCount;
  private long valueCount;
  private int nesting;

  MasterBuilder(Map<String, Struct> structs, DiagnosticLog log) {
    this.structs = structs;
    this.log = log;
  }

  Slot slot(SymbolKind kind, OslType type, String name) {
    if (++slotCount > OsoReader.MAX_SYMBOLS) {
      throw pastLimit(OsoReader.MAX_SYMBOLS + " symbols");
    }
    Struct struct = structs.get(type.structName());
    if (struct == null) {
      return new Slot(kind, type, name, List.of());
    }
    List<Slot> fields = new ArrayList<>();
    for (OslType field : struct.fieldTypes()) {
      String fieldName = name + "." + struct.fieldNames().get(fields.size());
      fields.add(slot(kind, repeated(field, type), fieldName));
      fields.getLast().ownLength = field.arrayLength();
    }
    return new Slot(kind, type, name, fields);
  }

  /** The type that holds a field for each struct of {@code owner}. */
  private OslType repeated(OslType field, OslType owner) {
    if (!owner.isArray()) {
      return field;
    }
    long length = (long) owner.arrayLength() * Math.max(1, field.arrayLength());
    if (length > OslType.MAX_ARRAY_LENGTH) {
      throw pastLimit(OslType.MAX_ARRAY_LENGTH + " elements in an array");
    }
    return field.arrayOf(owner.isUnsizedArray() ? OslType.UNSIZED : (int) length);
  }

  /**
   * A temporary that run-time messages call as they do the slot of that name. No local's number
   * starts with 0.
   */
  Slot namedTemp(OslType type, String name) {
    String unscoped = name.startsWith("___") ? name.substring(name.indexOf('_', 3) + 1) : name;
    return slot(SymbolKind.TEMP, type, "___0" + ++tempCount + "_" + unscoped.replace("$", ""));
  }

  Slot temp(OslType type) {
    return type.isVoid() ? Slot.VOID : slot(SymbolKind.TEMP, type, "$tmp" + ++tempCount);
  }

  Slot constant(int value) {
    return constant(OslType.INT, new Values.Ints(List.of(value)));
  }

  Slot constant(float value) {
    return constant(OslType.FLOAT, new Values.Floats(List.of(value)));
  }

  Slot constant(String value) {
    return constant(OslType.STRING, new Values.Strings(List.of(ByteString.of(value))));
  }

  Slot constant(OslType type, Values values) {
    List<?> key = List.of(type, values.list());
    Slot slot = constants.get(key);
    if (slot == null) {
      slot = slot(SymbolKind.CONST, type, "$const" + (constants.size() + 1));
      setValues(slot, values);
      constants.put(key, slot);
    }
    return slot;
  }

  void setValues(Slot slot, Values values) {
    valueCount += values.size();
    if (valueCount > OsoReader.MAX_VALUES) {
      throw pastLimit(OsoReader.MAX_VALUES + " constant values");
    }
    slot.values = values;
  }

  /** Gives {@code slot} and its fields their place among the master's symbols. */
  int use(Slot slot) {
    if (slot.index < 0) {
      slot.index = symbols.size();
      symbols.add(slot);
      for (Slot field : slot.fields) {
        use(field);
      }
    }
    return slot.index;
  }

  /** Returns the index that the next op will have. */
  int position() {
    return ops.size();
  }

  /** Emits an op that writes its first argument and reads the others. */
  void emit(String name, Span span, Slot... args) {
    int count = args.length;
    String access = count < WRITES_FIRST.length ? WRITES_FIRST[count] : "w" + "r".repeat(count - 1);
    emit(name, span, List.of(args), access, List.of());
  }

  void emit(String name, Span span, List<Slot> args, String access, List<Integer> derivArgs) {
    latest = span;
    if (ops.size() == OsoReader.MAX_OPS) {
      throw pastLimit(OsoReader.MAX_OPS + " ops");
    }
    Integer[] indices = new Integer[args.size()];
    for (int i = 0; i < indices.length; i++) {
      Slot arg = args.get(i);
      indices[i] = use(arg);
      if (access.charAt(i) != 'r' && !isWritable(arg)) {
        boolean constant = arg.kind == SymbolKind.CONST;
        String what =
            constant ? "a constant" : "'" + arg.name + "', which is not an output parameter";
        report(Problem.error(span, "cannot write to " + what));
      }
    }
    Span place = span.outermost();
    String file = place.file().name();
    ops.add(new Op(name, List.of(indices), List.of(), access, derivArgs, file, place.line()));
  }

  /** Emits an op whose regions follow it, and returns its index for {@link #close}. */
  int open(String name, Span span) {
    emit(name, span);
    if (++nesting >= OsoReader.MAX_NESTING) {
      throw pastLimit(OsoReader.MAX_NESTING + " nested branches, loops and calls");
    }
    return ops.size() - 1;
  }

  /** Ends the last region of an open op here; {@code starts} are those of its later regions. */
  void close(int index, Slot argument, Integer... starts) {
    List<Integer> jumps = new ArrayList<>(List.of(starts));
    jumps.add(position());
    Op op = ops.get(index);
    ops.set(
        index,
        new Op(op.name(), List.of(use(argument)), jumps, "r", List.of(), op.file(), op.line()));
    nesting--;
  }

  boolean isWritable(Slot slot) {
    return slot.kind != SymbolKind.CONST
        && (slot.kind != SymbolKind.PARAM || slot.equals(initializing));
  }

  /** Starts the ops that compute the default of {@code parameter}. */
  void beginInit(Slot parameter) {
    initializing = parameter;
    parameter.init = new CodeRange(position(), position());
  }

  void endInit(Slot parameter) {
    initializing = null;
    parameter.init = new CodeRange(parameter.init.begin(), position());
  }

  /** Reports a diagnostic, with the call in the shader that led to it. */
  void report(Problem diagnostic) {
    log.report(
        callSites.isEmpty()
            ? diagnostic
            : diagnostic.withNote(callSites.getLast(), "reached from this call"));
  }

  DiagnosticException pastLimit(String limit) {
    return new DiagnosticException(
        callSites.isEmpty() ? latest : callSites.getLast(),
        "with its functions inlined, the shader passes the limit of " + limit);
  }

  Master build(String kind, String name, List<Metadata> metadata, int mainBegin) {
    List<Symbol> finished = new ArrayList<>(symbols.size());
    for (Slot slot : symbols) {
      finished.add(slot.toSymbol());
    }
    return new Master(kind, name, metadata, finished, ops, new CodeRange(mainBegin, position()));
  }
}
