package dev.chiaro.internal.passes.transform;

import dev.chiaro.internal.ir.Address;
import dev.chiaro.internal.ir.Constant;
import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.build.Rewriter;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.passes.analysis.Effects;
import dev.chiaro.internal.passes.analysis.RootUses;
import dev.chiaro.internal.passes.manager.Pass;
import dev.chiaro.internal.passes.manager.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Merges {@code once} functions that compute the same outputs from the same inputs. Layers that the
 * host could see running stay apart. Producers are merged first, so that their consumers then
 * match.
 */
public final class MergeLayers implements Pass.OfModule {
  @Override
  public void run(PassContext context) {
    int layers = 0;
    for (Function function : context.module().functions()) {
      layers += function.kind() == Function.Kind.ONCE ? 1 : 0;
    }
    if (layers > 1) {
      new Merging(context).run();
    }
  }

  /** A layer, and the roots that it writes in order of first write. */
  private record Layer(Function function, List<Root> outputs) {}

  private static final class Merging {
    private final PassContext context;
    private final IrModule module;
    private final Effects effects;
    private final RootUses uses;
    private final Set<String> quiet = new HashSet<>();
    private final Map<Integer, List<Layer>> byHash = new HashMap<>();
    private final Map<String, String> callees = new HashMap<>();
    private final Map<IrValue, IrValue> roots = new HashMap<>();
    private boolean isQuiet;
    private int hash;

    Merging(PassContext context) {
      this.context = context;
      this.module = context.module();
      this.effects = context.get(Effects.ANALYSIS);
      this.uses = context.get(RootUses.ANALYSIS);
    }

    void run() {
      for (Function function : module.calleesFirst()) {
        if (function.kind() == Function.Kind.ONCE) {
          consider(function);
        }
      }
      if (!callees.isEmpty()) {
        module.functions().forEach(function -> module.put(renamed(function, roots)));
        callees.keySet().forEach(module::remove);
      }
    }

    private void consider(Function function) {
      Set<Root> outputs = new LinkedHashSet<>();
      isQuiet = true;
      hash = 0;
      function.body().forEachInstruction(instruction -> scan(instruction, function, outputs));
      if (!isQuiet) {
        return;
      }
      quiet.add(function.name());
      Layer layer = new Layer(function, List.copyOf(outputs));
      List<Layer> alike = byHash.computeIfAbsent(hash, _ -> new ArrayList<>());
      for (Layer earlier : alike) {
        if (text(earlier).equals(text(layer))) {
          callees.put(function.name(), earlier.function.name());
          for (int i = 0; i < layer.outputs.size(); i++) {
            roots.put(layer.outputs.get(i), earlier.outputs.get(i));
          }
          return;
        }
      }
      alike.add(layer);
    }

    private void scan(Instruction instruction, Function function, Set<Root> outputs) {
      if (instruction instanceof Instruction.Access access
          && Address.of(access.pointer()).base() instanceof Root root) {
        Set<String> writers = uses.writers(root);
        if (root.space() == Space.GROUP || root.space() == Space.OUTPUT) {
          isQuiet &=
              root.space() == Space.GROUP
                  && writers.size() == 1
                  && (writers.contains(function.name()) || quiet.containsAll(writers));
        }
        if (access instanceof Instruction.Write) {
          outputs.add(root);
        }
      } else if (instruction instanceof Instruction.Call call) {
        isQuiet &= quiet.contains(call.callee()) || effects.of(call).isTimeless();
        hash = hash * 31 + callees.getOrDefault(call.callee(), call.callee()).hashCode();
      } else {
        isQuiet &= effects.of(instruction).isTimeless();
      }
      for (IrValue operand : instruction.operands()) {
        hash = hash * 31 + (operand instanceof Constant constant ? constant.bits() : 1);
      }
    }

    /** The layer's body, with its own outputs named by position and layout. */
    private String text(Layer layer) {
      Map<IrValue, IrValue> names = new HashMap<>(roots);
      for (int i = 0; i < layer.outputs.size(); i++) {
        Root output = layer.outputs.get(i);
        names.put(
            output,
            module.root(
                "$" + i + output.type() + output.layout(), output.space(), output.layout()));
      }
      String text = IrPrinter.print(renamed(layer.function, names));
      return text.substring(text.indexOf('\n'));
    }

    private Function renamed(Function function, Map<IrValue, IrValue> names) {
      return new Rewriter(function, context.newBuilder()) {
        @Override
        protected void instruction(Instruction instruction) {
          if (instruction instanceof Instruction.Call call && callees.containsKey(call.callee())) {
            out.opCall(module.function(callees.get(call.callee())), List.of());
          } else {
            super.instruction(instruction);
          }
        }

        @Override
        protected IrValue map(IrValue value) {
          return value instanceof Root ? names.getOrDefault(value, value) : super.map(value);
        }
      }.rewrite();
    }
  }
}
