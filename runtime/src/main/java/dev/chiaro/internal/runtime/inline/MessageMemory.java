package dev.chiaro.internal.runtime.inline;

import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Region;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.build.TypedPointer;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps messages whose names are known in group memory. The code handles only the calls that go
 * well. Any other goes to the service, after the first call for that name, and that says what is
 * wrong.
 */
public final class MessageMemory {
  /** Has the service make a call whose results do not matter. */
  @FunctionalInterface
  public interface Referrer {
    void refer(LlvmUtil out, Extern extern, List<IrValue> arguments);
  }

  // The arguments of both services.
  private static final int NAME = 0;
  private static final int TYPE = 1;
  private static final int LAYER = 2;
  private static final int PLACE = 3;
  private static final int REST = 4;

  private static final List<Type.Scalar> HEAD =
      List.of(Type.Scalar.STRING, Type.Scalar.STRING, Type.Scalar.INT, Type.Scalar.STRING);

  /**
   * What a point knows of one name.
   *
   * @param taken whether it was set, or asked for strictly
   * @param told whether the service has heard of that call
   * @param first that call's first arguments
   */
  private record Message(
      Root taken, Root isSet, Root told, List<Root> first, Map<IrValue, Root> valuesByType) {}

  private final IrModule module;
  private final Referrer referrer;
  private final Map<Constant, Message> messages = new LinkedHashMap<>();
  private int roots;

  public MessageMemory(IrModule module, Referrer referrer) {
    this.module = module;
    this.referrer = referrer;
  }

  /** Lowers a module's messages if all their names are constants, and says whether it did. */
  static boolean lower(IrModule module, List<Instruction.Invoke> calls) {
    boolean any = false;
    for (Instruction.Invoke call : calls) {
      if (isMessage(call) && !(call.arguments().get(NAME) instanceof Constant)) {
        return false;
      }
      any |= isMessage(call);
    }
    if (any) {
      MessageMemory memory = new MessageMemory(module, LlvmUtil::opInvoke);
      Invocations.replace(
          module,
          MessageMemory::isMessage,
          (out, call, arguments) ->
              memory.build(out, (Constant) arguments.get(NAME), call.extern(), arguments));
      memory.finish();
    }
    return any;
  }

  /** Has each point start with no messages. */
  public void finish() {
    Function entry = module.entry();
    List<Instruction> body = new ArrayList<>();
    for (Message message : messages.values()) {
      for (Root flag : List.of(message.taken, message.isSet, message.told)) {
        body.add(new Instruction.Store(Type.Scalar.BOOL, flag, Constant.FALSE, null));
      }
    }
    body.addAll(entry.body().instructions());
    module.put(entry.withBody(entry.kind(), new Region(List.copyOf(body), entry.body().end())));
  }

  public static boolean isMessage(Instruction.Invoke call) {
    return ServiceOp.SET_MESSAGE.is(call.extern()) || ServiceOp.GET_MESSAGE.is(call.extern());
  }

  /** Builds a call for the case that its message has this name, and gives its results. */
  public List<IrValue> build(LlvmUtil out, Constant name, Extern extern, List<IrValue> arguments) {
    Message message = messages.computeIfAbsent(name, _ -> newMessage());
    return ServiceOp.SET_MESSAGE.is(extern)
        ? set(out, message, arguments)
        : get(out, message, arguments, extern);
  }

  private Message newMessage() {
    return new Message(
        root(Type.Scalar.BOOL),
        root(Type.Scalar.BOOL),
        root(Type.Scalar.BOOL),
        HEAD.stream().map(this::root).toList(),
        new HashMap<>());
  }

  private List<IrValue> set(LlvmUtil out, Message message, List<IrValue> arguments) {
    List<IrValue> values = arguments.subList(REST, arguments.size());
    out.opIf(
        load(out, message.taken),
        () -> refer(out, message, true, arguments),
        () -> {
          take(out, message, arguments);
          out.opStore(TypedPointer.to(message.isSet), Constant.TRUE);
          for (int i = 0; i < values.size(); i++) {
            out.opStore(cell(out, message, arguments, Rewriter.types(values), i), values.get(i));
          }
        });
    return List.of();
  }

  private List<IrValue> get(LlvmUtil out, Message message, List<IrValue> arguments, Extern extern) {
    List<Type> results = List.copyOf(extern.results());
    List<Type> types = results.subList(1, results.size());
    return out.opBlock(
        results,
        done -> {
          Runnable deliver =
              () -> {
                List<IrValue> found = new ArrayList<>(List.of(Constant.TRUE));
                for (int i = 0; i < types.size(); i++) {
                  found.add(out.opLoad(cell(out, message, arguments, types, i)));
                }
                out.opExit(done, found);
              };
          out.opIf(
              load(out, message.taken),
              () -> {
                IrValue fits =
                    out.op(
                        Primitive.STREQ, load(out, message.first.get(TYPE)), arguments.get(TYPE));
                IrValue earlier =
                    out.op(Primitive.LE, load(out, message.first.get(LAYER)), arguments.get(LAYER));
                IrValue isSet = load(out, message.isSet);
                out.opIf(
                    out.op(Primitive.BAND, isSet, out.op(Primitive.BAND, fits, earlier)),
                    deliver,
                    () -> {});
                IrValue askedAgain = out.op(Primitive.BAND, fits, out.op(Primitive.NOT, isSet));
                out.opIf(askedAgain, () -> {}, () -> refer(out, message, false, arguments));
              },
              () -> out.opIf(arguments.get(REST), () -> take(out, message, arguments), () -> {}));
          if (out.isReachable()) {
            out.opExit(done, extern.results().stream().<IrValue>map(Constant::zero).toList());
          }
        });
  }

  private static void take(LlvmUtil out, Message message, List<IrValue> arguments) {
    out.opStore(TypedPointer.to(message.taken), Constant.TRUE);
    for (int i = NAME; i <= PLACE; i++) {
      out.opStore(TypedPointer.to(message.first.get(i)), arguments.get(i));
    }
  }

  private void refer(LlvmUtil out, Message message, boolean sets, List<IrValue> arguments) {
    out.opIf(
        load(out, message.told),
        () -> {},
        () -> {
          out.opStore(TypedPointer.to(message.told), Constant.TRUE);
          List<IrValue> first = message.first.stream().map(root -> load(out, root)).toList();
          out.opIf(
              load(out, message.isSet),
              () -> report(out, true, first),
              () -> report(out, false, first));
        });
    report(out, sets, arguments);
  }

  private void report(LlvmUtil out, boolean sets, List<IrValue> arguments) {
    List<IrValue> values = new ArrayList<>(arguments.subList(NAME, REST));
    List<Type.Scalar> types = new ArrayList<>(HEAD);
    if (!sets) {
      values.add(Constant.TRUE);
      types.add(Type.Scalar.BOOL);
    }
    Extern extern =
        sets
            ? ServiceOp.SET_MESSAGE.extern(types, List.of())
            : ServiceOp.GET_MESSAGE.extern(types, List.of(Type.Scalar.BOOL));
    referrer.refer(out, extern, values);
  }

  private TypedPointer cell(
      LlvmUtil out, Message message, List<IrValue> arguments, List<Type> types, int index) {
    Root values =
        message.valuesByType.computeIfAbsent(
            arguments.get(TYPE), _ -> root(new Type.Array(types.getFirst(), types.size())));
    return out.gepCell(TypedPointer.to(values), index);
  }

  private Root root(Type layout) {
    return module.root("message." + roots++, Space.GROUP, layout);
  }

  private static IrValue load(LlvmUtil out, Root root) {
    return out.opLoad(TypedPointer.to(root));
  }
}
