package dev.chiaro.internal.runtime.kernel;

import dev.chiaro.DataType;
import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.lowering.op.ScalarOps;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.lowering.service.TextOps;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.closure.ClosureBinding;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.closure.ClosureLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Has a group's code take from the thread's own block whatever differs between points. The services
 * that are left have one answer for all points, or only report.
 */
final class BlockServices {
  private final CompiledGroup group;
  private final IrModule module;
  private final BlockPlan plan;
  private final int[] constants;

  BlockServices(CompiledGroup group, IrModule module, BlockPlan plan, int[] constants) {
    this.group = group;
    this.module = module;
    this.plan = plan;
    this.constants = constants;
  }

  void lower() {
    if (module.externs().stream().anyMatch(ServiceOp.TRACE::is)) {
      IrModule probe = BlockKernel.load(plan.trace().kernel(), constants, false, module.pointers());
      RootMapping.apply(
          probe, root -> probe.root("probe." + root.name(), root.space(), root.layout()));
      Function cast = probe.entry();
      probe.remove(cast.name());
      module.link(probe);
      var _ =
          Invocations.replace(
              module,
              call -> ServiceOp.TRACE.is(call.extern()),
              (out, _, arguments) -> trace(new OwnBlock(out), cast, arguments));
    }
    var _ =
        Invocations.replace(
            module,
            call -> RecordService.isAppend(call.extern()),
            (out, _, arguments) -> node(new OwnBlock(out), arguments));
    var _ = Invocations.replace(module, call -> ServiceOp.isService(call.extern()), this::lower);
  }

  private List<IrValue> lower(LlvmUtil out, Instruction.Invoke call, List<IrValue> arguments) {
    Extern extern = call.extern();
    OwnBlock own = new OwnBlock(out);
    return switch (ServiceOp.of(extern)) {
      case MATRIX_AT, TEXTURE, TEXTURE_INFO -> askOnce(out, extern, arguments);
      case USERDATA ->
          orUserData(
              own,
              askOnce(out, extern, arguments),
              Constant.TRUE,
              arguments.getFirst(),
              arguments.getLast());
      case ATTRIBUTE -> {
        IrValue isOwn =
            out.op(
                Primitive.BAND,
                out.op(Primitive.STREQ, arguments.getFirst(), Constant.of("")),
                out.op(Primitive.LT, arguments.get(2), ScalarOps.INT_ZERO));
        yield orUserData(
            own, askOnce(out, extern, arguments), isOwn, arguments.get(1), arguments.getLast());
      }
      case TRACE_MESSAGE ->
          traceMessage(own, extern, arguments.getFirst(), typeOf(arguments.getLast()));
      case CLOSURE -> oddComponent(own, extern, arguments);
      case CLOSURE_TEXT -> throw refusal(extern, "printing a closure");
      default -> out.opInvoke(extern, arguments);
    };
  }

  private static List<IrValue> askOnce(LlvmUtil out, Extern extern, List<IrValue> arguments) {
    return out.opInvoke(
        new Extern(
            extern.name(),
            Extern.Effect.STABLE,
            extern.parameters(),
            extern.results(),
            extern.origin()),
        arguments);
  }

  private List<IrValue> orUserData(
      OwnBlock own, List<IrValue> answer, IrValue isOwn, IrValue name, IrValue type) {
    if (!typeOf(type).equals(DataType.FLOAT)) {
      return answer;
    }
    LlvmUtil out = own.out();
    IrValue isOpen = out.op(Primitive.BAND, isOwn, out.op(Primitive.NOT, answer.getFirst()));
    List<IrValue> datum = answer;
    for (Map.Entry<String, BlockPlan.Words> entry : new TreeMap<>(plan.userData()).entrySet()) {
      BlockPlan.Words words = entry.getValue();
      IrValue isIt =
          out.op(
              Primitive.BAND, isOpen, out.op(Primitive.STREQ, name, Constant.of(entry.getKey())));
      if (!isIt.equals(Constant.FALSE)) {
        List<IrValue> found = new ArrayList<>(List.of(Constant.TRUE));
        IntStream.of(words.value(), words.dx(), words.dy())
            .forEach(word -> found.add(own.get(word, Type.Scalar.FLOAT)));
        datum = ScalarOps.select(out, isIt, found, datum);
      }
    }
    return datum;
  }

  /** The arguments are the origin and the direction, each with its derivatives, and the options. */
  private List<IrValue> trace(OwnBlock own, Function cast, List<IrValue> arguments) {
    List<IrValue> ray = new ArrayList<>(arguments.subList(0, 3));
    ray.addAll(arguments.subList(9, 12));
    ray.addAll(arguments.subList(18, 20));
    own.put(Constant.of(plan.trace().ray()), ray);
    var _ = own.out().opInline(cast, List.of());
    return List.of(ScalarOps.toInt(own.out(), hasHit(own)));
  }

  private IrValue hasHit(OwnBlock own) {
    return own.out()
        .op(Primitive.LE, ScalarOps.INT_ZERO, own.get(plan.trace().found(), Type.Scalar.INT));
  }

  /** The first two results both say whether the message is there. */
  private List<IrValue> traceMessage(OwnBlock own, Extern extern, IrValue name, DataType type) {
    LlvmUtil out = own.out();
    List<IrValue> results = extern.results().stream().<IrValue>map(Constant::zero).toList();
    IrValue hasHit = hasHit(own);
    if (type.equals(DataType.INT)) {
      IrValue isIt = out.op(Primitive.STREQ, name, Constant.of("hit"));
      results =
          ScalarOps.select(
              out, isIt, found(results, List.of(ScalarOps.toInt(out, hasHit))), results);
    }
    List<IrValue> zeros = extern.results().stream().<IrValue>map(Constant::zero).toList();
    for (Map.Entry<String, BlockPlan.Message> entry :
        new TreeMap<>(plan.trace().messages()).entrySet()) {
      BlockPlan.Message message = entry.getValue();
      if (type.isEquivalent(message.type())) {
        IrValue isIt =
            out.op(
                Primitive.BAND, hasHit, out.op(Primitive.STREQ, name, Constant.of(entry.getKey())));
        List<IrValue> value =
            IntStream.range(0, type.components())
                .mapToObj(i -> own.get(message.word() + i, Type.Scalar.FLOAT))
                .toList();
        results = ScalarOps.select(out, isIt, found(zeros, value), results);
      }
    }
    return results;
  }

  private static List<IrValue> found(List<IrValue> zeros, List<IrValue> value) {
    List<IrValue> results = new ArrayList<>(zeros);
    for (int i = 0; i < 2; i++) {
      results.set(i, zeros.get(i).type() == Type.Scalar.BOOL ? Constant.TRUE : ScalarOps.INT_ONE);
    }
    for (int i = 0; i < value.size(); i++) {
      results.set(2 + i, value.get(i));
    }
    return results;
  }

  /** A call that the compiler has not bound, as something is wrong with it. */
  private List<IrValue> oddComponent(OwnBlock own, Extern extern, List<IrValue> arguments) {
    ClosureBinding binding =
        ClosureBinding.of(
            group.closures(),
            position -> {
              if (arguments.get(position) instanceof Constant text) {
                return text.asString().toString();
              }
              throw refusal(extern, "a closure whose name or keyword is computed");
            });
    for (ClosureBinding.Problem problem : binding.problems()) {
      ServiceOp op = problem.kind() == Report.Kind.ERROR ? ServiceOp.ERROR : ServiceOp.WARNING;
      TextOps.say(own.out(), op, ByteString.of(problem.text()));
    }
    ClosureLayout layout = binding.layout();
    return layout == null
        ? List.of(ScalarOps.INT_ZERO)
        : node(own, ScalarOps.join(List.of(Constant.of(layout.kind)), binding.cells(arguments)));
  }

  /** Appends a node, given its kind in the catalogue and its cells. */
  private List<IrValue> node(OwnBlock own, List<IrValue> kindAndCells) {
    LlvmUtil out = own.out();
    int kind = ((Constant) kindAndCells.getFirst()).bits();
    List<IrValue> cells = kindAndCells.subList(1, kindAndCells.size());
    List<IrValue> words = new ArrayList<>();
    if (kind == ClosureCatalog.SUM || kind == ClosureCatalog.PRODUCT) {
      words.add(Constant.of(kind == ClosureCatalog.SUM ? BlockPlan.SUM : BlockPlan.PRODUCT));
      words.addAll(cells);
    } else {
      words.addAll(own.arguments(cells, plan.flagged()));
      words.addAll(
          0, List.of(Constant.of(group.closures().typeOf(kind).id()), Constant.of(words.size())));
    }
    IrValue start = own.get(plan.nodes(), Type.Scalar.INT);
    IrValue end = out.op(Primitive.ADD, start, Constant.of(words.size()));
    own.put(plan.nodes(), out.op(Primitive.MIN, end, Constant.of(plan.nodesEnd() + 1)));
    IrValue fits = out.op(Primitive.LE, end, Constant.of(plan.nodesEnd()));
    out.opIf(fits, () -> own.put(start, words), () -> {});
    return List.of(out.op(Primitive.SELECT, fits, start, ScalarOps.INT_ZERO));
  }

  private static DataType typeOf(IrValue name) {
    return DataType.parse(((Constant) name).asString().toString());
  }

  private static DiagnosticException refusal(Extern extern, String what) {
    return new DiagnosticException(
        extern.origin() + ": " + what + " cannot run in a rendering on a GPU");
  }
}
