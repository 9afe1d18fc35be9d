package dev.chiaro.internal.lowering.code;

import dev.chiaro.internal.frontend.oso.CodeRange;
import dev.chiaro.internal.frontend.oso.Op;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Label;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.build.Variable;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.op.ScalarOps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lowers control flow, and hands every other op to a dialect. */
public final class CodeLowering {
  /** Where the jumps of the code at hand go. */
  private record Targets(
      Label onExit,
      @Nullable Label onReturn,
      @Nullable Label onBreak,
      @Nullable Label onContinue) {}

  private final CodeFrame frame;
  private final LlvmUtil builder;
  private final Dialect dialect;
  private final List<Op> ops;

  public CodeLowering(CodeFrame frame, Dialect dialect) {
    this.frame = frame;
    this.builder = frame.builder();
    this.dialect = dialect;
    this.ops = frame.master().ops();
  }

  /**
   * Lowers the main code, after a prologue that is given the means to lower parameters' init ops.
   * An {@code exit} in either skips the rest of both.
   */
  public void lowerMain(Consumer<Consumer<CodeRange>> prologue) {
    if (frame.uses().hasOp("exit") || frame.uses().hasOp("return")) {
      builder.opBlock(end -> lowerMain(prologue, new Targets(end, end, null, null)));
    } else {
      lowerMain(prologue, new Targets(builder.functionLabel(), null, null, null));
    }
  }

  private void lowerMain(Consumer<Consumer<CodeRange>> prologue, Targets targets) {
    prologue.accept(range -> lower(range.begin(), range.end(), targets));
    lower(frame.master().main().begin(), frame.master().main().end(), targets);
  }

  private void lower(int begin, int end, Targets targets) {
    for (int index = begin; index < end && builder.isReachable(); ) {
      Op op = ops.get(index);
      Site site = new Site(frame, dialect, index, op);
      if (ShadeOp.of(op) instanceof ShadeOp.Control control) {
        control(site, control, targets);
      } else if (!wouldRunLayerInVain(site)) {
        dialect.lower(site);
      }
      for (int symbol : frame.uses().deadAfter(index)) {
        for (Variable variable : frame.variablesInUse(symbol)) {
          builder.release(variable);
        }
      }
      index = op.jumps().isEmpty() ? index + 1 : op.jumps().getLast();
    }
  }

  private void control(Site site, ShadeOp.Control op, Targets targets) {
    switch (op) {
      case IF -> branch(site, targets);
      case FOR, WHILE -> loop(site, true, targets);
      case DOWHILE -> loop(site, false, targets);
      case FUNCTIONCALL -> call(site, targets);
      case EXIT -> jump(targets.onExit());
      case RETURN -> jump(targets.onReturn());
      case BREAK -> jump(targets.onBreak());
      case CONTINUE -> jump(targets.onContinue());
      case NOP, END, USEPARAM, FUNCTIONCALL_NR -> {}
    }
  }

  /** A {@code return} that ends its function has no target, and needs none. */
  private void jump(@Nullable Label target) {
    if (target != null) {
      builder.opExit(target);
    }
  }

  private boolean wouldRunLayerInVain(Site site) {
    if (frame.uses().isUseless(site.index())) {
      for (int arg = 1; arg < site.argCount(); arg++) {
        if (site.awaitsLayer(arg)) {
          return true;
        }
      }
    }
    return false;
  }

  private IrValue condition(Site site) {
    dialect.beforeTest(site);
    IrValue any = Constant.FALSE;
    for (IrValue component : site.read(0)) {
      any = builder.op(Primitive.BOR, any, ScalarOps.truth(builder, component));
    }
    dialect.tested(site, any);
    return any;
  }

  private void branch(Site site, Targets targets) {
    Op op = site.op();
    IrValue condition = condition(site);
    if (condition.equals(Constant.TRUE)) {
      lower(site.index() + 1, op.jump(0), targets);
    } else if (condition.equals(Constant.FALSE)) {
      lower(op.jump(0), op.jump(1), targets);
    } else {
      builder.opIf(
          condition,
          () -> lower(site.index() + 1, op.jump(0), targets),
          () -> lower(op.jump(0), op.jump(1), targets));
    }
  }

  private void call(Site site, Targets targets) {
    int begin = site.index() + 1;
    int end = site.op().jump(0);
    if (frame.uses().returnsEarly(site.index())) {
      builder.opBlock(after -> lower(begin, end, new Targets(targets.onExit(), after, null, null)));
    } else {
      lower(begin, end, new Targets(targets.onExit(), null, null, null));
    }
  }

  private void loop(Site site, boolean testsFirst, Targets outer) {
    Op op = site.op();
    lower(site.index() + 1, op.jump(0), outer);
    List<Variable> carried = new ArrayList<>();
    for (int symbol : frame.uses().carriedBy(op)) {
      carried.addAll(frame.storage(symbol).variables());
    }

    builder.opLoop(
        carried,
        loop -> {
          Targets around = new Targets(outer.onExit(), outer.onReturn(), loop, loop);
          if (testsFirst) {
            test(site, loop, around);
          }
          builder.opBlock(
              step ->
                  lower(
                      op.jump(1),
                      op.jump(2),
                      new Targets(outer.onExit(), outer.onReturn(), loop, step)));
          lower(op.jump(2), op.jump(3), around);
          if (!testsFirst) {
            test(site, loop, around);
          }
        });
  }

  private void test(Site site, Label loop, Targets targets) {
    lower(site.op().jump(0), site.op().jump(1), targets);
    builder.opUnless(condition(site), () -> builder.opExit(loop));
  }
}
