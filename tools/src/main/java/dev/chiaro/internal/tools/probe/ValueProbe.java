package dev.chiaro.internal.tools.probe;

import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.lowering.code.OperandPart;
import dev.chiaro.internal.lowering.code.Site;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.service.ServiceOp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes on what each op has read and written, and the condition of each branch and loop. */
final class ValueProbe extends Instrument {
  /** Of a longer array, only the start is passed. */
  private static final int MOST_CELLS = 64;

  /** One call of the probe in the code. */
  sealed interface Event {
    SourceLine place();
  }

  record Operation(
      int layer, SourceLine place, String name, List<Reading> results, List<Reading> operands)
      implements Event {}

  /** The condition is the call's second argument. */
  record Test(SourceLine place) implements Event {}

  private final List<Event> events = new ArrayList<>();

  /** For each op that is being lowered, the operands that it overwrites, as they were before. */
  private final Deque<Map<Integer, List<IrValue>>> overwritten = new ArrayDeque<>();

  ValueProbe(GroupSpec group) {
    super(group);
  }

  Event event(int number) {
    return events.get(number);
  }

  @Override
  public void before(Site site) {
    Op op = site.op();
    Map<Integer, List<IrValue>> saved = new HashMap<>();
    for (int arg = 1; arg < op.argCount(); arg++) {
      if (op.reads(arg) && op.writes(0) && op.arg(arg) == op.arg(0)) {
        saved.put(arg, cells(site, arg));
      }
    }
    overwritten.push(saved);
  }

  @Override
  public void after(Site site) {
    Op op = site.op();
    Map<Integer, List<IrValue>> saved = overwritten.pop();
    List<IrValue> values = new ArrayList<>();
    List<Reading> results = new ArrayList<>();
    List<Reading> operands = new ArrayList<>();
    for (int arg = 0; arg < op.argCount(); arg++) {
      // To read what the op itself has not would run a layer that it has spared.
      if (site.type(arg).componentCount() > 0 && (op.writes(arg) || !site.awaitsLayer(arg))) {
        List<IrValue> cells = saved.containsKey(arg) ? saved.get(arg) : cells(site, arg);
        OslType type = site.type(arg);
        int width = OperandPart.of(site, arg).width();
        String name = map(site.frame()).isNamed(op.arg(arg)) ? site.name(arg) : "";
        (op.writes(arg) ? results : operands)
            .add(
                new Reading(
                    name,
                    type,
                    1 + values.size(),
                    cells.size() - 1,
                    width,
                    width < type.componentCount()));
        values.addAll(cells);
      }
    }
    if (!results.isEmpty()) {
      emit(
          site,
          new Operation(site.layerIndex(), place(site), op.name(), results, operands),
          values);
    }
  }

  @Override
  public void tested(Site site, IrValue condition) {
    if (!map(site.frame()).isStandard(site.index())) {
      emit(site, new Test(place(site)), List.of(condition));
    }
  }

  private void emit(Site site, Event event, List<IrValue> values) {
    call(site.builder(), events.size(), values);
    events.add(event);
  }

  private SourceLine place(Site site) {
    return map(site.frame()).stretch(site.index()).place();
  }

  /** The operand as a {@link Reading} lays it out. A closure is passed as its text. */
  private static List<IrValue> cells(Site site, int arg) {
    OperandPart part = OperandPart.of(site, arg);
    List<IrValue> cells =
        new ArrayList<>(part.storage().getAt(part.index(), Math.min(part.width(), MOST_CELLS)));
    if (site.type(arg).base() == BaseType.CLOSURE) {
      Extern text =
          ServiceOp.CLOSURE_TEXT.extern(List.of(Type.Scalar.INT), List.of(Type.Scalar.STRING));
      cells.replaceAll(closure -> site.builder().opInvoke(text, List.of(closure)).getFirst());
    }
    cells.addFirst(part.index());
    return cells;
  }
}
