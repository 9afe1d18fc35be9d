package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.Primitive;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The slow, plain back end that the others are tested against. It runs any scalar module, optimised
 * or not, as long as no derivative is still asked for.
 */
public final class Interpreter implements Engine {
  private static final int CAPACITY = 256;

  @Override
  public Executable compile(IrModule module) {
    IrModule snapshot = module.copy();
    return new Executable() {
      @Override
      public int capacity() {
        return CAPACITY;
      }

      @Override
      public Executor newExecutor(Linker linker, CancelFlag cancellation, ThreadMemory memory) {
        return new Run(snapshot, linker, cancellation);
      }
    };
  }

  private static final class Run extends Evaluator implements Executor {
    private final Function entry;
    private final Linker linker;
    private final CancelFlag cancellation;
    private final Columns columns;
    private final Map<Extern, Service> services = new HashMap<>();
    private final Map<Root, int[]> group = new HashMap<>();
    private final Set<String> called = new HashSet<>();
    private int point;

    Run(IrModule module, Linker linker, CancelFlag cancellation) {
      super(module);
      this.entry = module.entry();
      this.linker = linker;
      this.cancellation = cancellation;
      this.columns = new Columns(module.roots(), CAPACITY);
    }

    @Override
    public Columns columns() {
      return columns;
    }

    @Override
    public void run(int count) {
      for (point = 0; point < count; point++) {
        called.clear();
        call(entry, new int[0]);
      }
    }

    @Override
    protected int load(Root root, int cell) {
      return root.space() == Space.GROUP
          ? scratch(root)[cell]
          : columns.bits(root.name(), cell, root.space() == Space.UNIFORM ? 0 : point);
    }

    @Override
    protected void store(Root root, int cell, int bits) {
      if (root.space() == Space.GROUP) {
        scratch(root)[cell] = bits;
      } else {
        columns.setBits(root.name(), cell, point, bits);
      }
    }

    private int[] scratch(Root root) {
      return group.computeIfAbsent(root, _ -> new int[root.layout().cells()]);
    }

    @Override
    protected void invoke(Extern extern, int[] arguments, int[] results) {
      services.computeIfAbsent(extern, linker::link).call(point, arguments, results);
    }

    @Override
    protected boolean isFirstCall(Function function) {
      return called.add(function.name());
    }

    @Override
    protected void onRepeat() {
      cancellation.check();
    }

    @Override
    protected void onMarker(Primitive marker, int second, int third) {
      if (marker == Primitive.DX || marker == Primitive.DY) {
        throw new IrException("'" + marker + "' has no value until 'differentiate' has run");
      }
    }
  }
}
