package dev.chiaro.internal.lowering.library;

import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.Metadata;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.PointerMode;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.Verifier;
import dev.chiaro.internal.lowering.code.CodeFrame;
import dev.chiaro.internal.lowering.code.CodeLowering;
import dev.chiaro.internal.lowering.code.FixedStorage;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.code.Storage;
import dev.chiaro.internal.lowering.op.Library;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.op.Tables;
import dev.chiaro.internal.passes.Pipeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lowers the library's functions, each a master whose parameters are its formals. */
final class LibraryLowering {
  /** A class file's constant holds at most 65,535 bytes, and the text is ASCII. */
  private static final int PIECE = 60_000;

  private static final String RETURN = "$return";

  /** Typed text can be read in either pointer mode. */
  private final IrModule module = new IrModule(PointerMode.TYPED);

  private final Tables tables = new Tables(module, "library.");
  private final Map<String, Master> masters = new LinkedHashMap<>();

  private final boolean clearsArrays;

  /** Unless it {@code clearsArrays}, a local array that is kept in memory starts undefined. */
  LibraryLowering(List<Master> functions, boolean clearsArrays) {
    this.clearsArrays = clearsArrays;
    for (Master master : functions) {
      masters.put(master.name(), master);
    }
  }

  /** The pieces of text that {@link Library} reads. */
  List<String> pieces() {
    StringBuilder contents = new StringBuilder("\n");
    List<String> pieces = new ArrayList<>();
    masters.values().forEach(this::function);
    // What is left out here need not be parsed, and copied by each pass, in every process.
    Pipeline.parse("function(gvn,dce)").run(module, null);
    for (Master master : masters.values()) {
      IrModule alone = new IrModule(module.pointers());
      alone.put(tabulated(master));
      String text = IrPrinter.print(alone);
      int first = pieces.size() + 1;
      for (int start = 0; start < text.length(); start += PIECE) {
        pieces.add(text.substring(start, Math.min(text.length(), start + PIECE)));
      }
      boolean shared = Metadata.flag(master.metadata(), "shared", false);
      contents.append(master.name() + " " + shared + " " + first + " " + pieces.size() + "\n");
    }
    Verifier.verify(module);
    pieces.addFirst(contents.toString());
    return pieces;
  }

  /**
   * A function with a count of entries becomes one that returns its results for 0, 1, 2 and so on.
   */
  private Function tabulated(Master master) {
    for (Metadata item : master.metadata()) {
      if (item.name().equals("entries")) {
        LlvmUtil builder = new LlvmUtil(module);
        List<IrValue> results = new ArrayList<>();
        for (int i = 0; i < item.values().intAt(0); i++) {
          results.addAll(builder.opInline(function(master), List.of(Constant.of(i))));
        }
        builder.opReturn(results);
        return builder.finish(master.name(), Function.Kind.PLAIN, Rewriter.types(results));
      }
    }
    return function(master);
  }

  /** Lowers the call of a shared function, whose operands are its result and then its formals. */
  void call(Site site) {
    Master callee = masters.get(site.op().name());
    if (callee == null) {
      throw site.error("'" + site.op().name() + "' is neither an intrinsic nor a shared function");
    }
    List<Integer> formals = formals(callee);
    List<IrValue> arguments = new ArrayList<>();
    for (int arg = 0; arg < formals.size(); arg++) {
      OslType type = callee.symbol(formals.get(arg)).type();
      if (!isOutput(callee, formals.get(arg))) {
        arguments.addAll(
            type.base().isFloatBased() ? site.floats(arg, type.componentCount()) : site.read(arg));
      }
    }
    List<IrValue> results = site.builder().opCall(function(callee), arguments);
    int next = 0;
    for (int arg = 0; arg < formals.size(); arg++) {
      if (isOutput(callee, formals.get(arg))) {
        int count = site.type(arg).componentCount();
        site.write(arg, results.subList(next, next + count));
        next += count;
      }
    }
  }

  /** Holds the functions that have been lowered so far. */
  IrModule module() {
    return module;
  }

  Function function(Master master) {
    if (!module.has(master.name())) {
      module.put(lower(master));
    }
    return module.function(master.name());
  }

  private Function lower(Master master) {
    LlvmUtil builder = new LlvmUtil(module);
    CodeFrame frame = CodeFrame.alone(builder, tables, master);
    List<Storage> outputs = new ArrayList<>();
    for (int symbol : formals(master)) {
      OslType type = master.symbol(symbol).type();
      if (isOutput(master, symbol)) {
        outputs.add(frame.allocate(symbol, type));
        frame.bind(symbol, outputs.getLast());
      } else {
        List<IrValue> cells = new ArrayList<>();
        for (int i = 0; i < type.componentCount(); i++) {
          cells.add(builder.parameter(ScalarOps.typeOf(type)));
        }
        frame.bind(symbol, new FixedStorage(frame, type, cells));
      }
    }
    if (clearsArrays) {
      frame.clearLocals();
    }
    new CodeLowering(frame, new PlainDialect(this)).lowerMain(_ -> {});
    List<IrValue> results = new ArrayList<>();
    for (Storage output : outputs) {
      results.addAll(output.getAll());
    }
    builder.opReturn(results);
    return builder.finish(master.name(), Function.Kind.PLAIN, Rewriter.types(results));
  }

  /** The symbols of the return value, if there is one, and then of the formals. */
  private static List<Integer> formals(Master master) {
    List<Integer> formals = new ArrayList<>();
    for (int symbol = 0; symbol < master.symbols().size(); symbol++) {
      if (master.symbol(symbol).kind().isParam()) {
        formals.add(master.symbol(symbol).name().equals(RETURN) ? 0 : formals.size(), symbol);
      }
    }
    return formals;
  }

  private static boolean isOutput(Master master, int symbol) {
    return master.symbol(symbol).kind() == SymbolKind.OUTPUT_PARAM;
  }
}
