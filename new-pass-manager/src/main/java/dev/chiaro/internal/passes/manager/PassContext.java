package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.build.LlvmUtil;
import dev.chiaro.internal.ir.exec.Linker;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One compilation: its module, with that module's pointer mode, and its cached analyses. */
public final class PassContext {
  private final IrModule module;
  private final @Nullable Linker pureServices;
  private final Map<Analysis, Object> ofModule = new HashMap<>();
  private final IdentityHashMap<Function, Map<Analysis, Object>> ofFunction =
      new IdentityHashMap<>();

  /** {@code pureServices}, if given, lets passes fold pure externals with constant arguments. */
  public PassContext(IrModule module, @Nullable Linker pureServices) {
    this.module = module;
    this.pureServices = pureServices;
  }

  public IrModule module() {
    return module;
  }

  public LlvmUtil newBuilder() {
    return new LlvmUtil(module, pureServices);
  }

  @SuppressWarnings("unchecked") // Each entry was computed by its key.
  public <T> T get(Analysis.OfModule<T> analysis) {
    Object result = ofModule.get(analysis);
    if (result == null) {
      result = analysis.compute(this);
      ofModule.put(analysis, result);
    }
    return (T) result;
  }

  @SuppressWarnings("unchecked") // Each entry was computed by its key.
  public <T> T get(Analysis.OfFunction<T> analysis, Function function) {
    Map<Analysis, Object> results = ofFunction.computeIfAbsent(function, _ -> new HashMap<>());
    Object result = results.get(analysis);
    if (result == null) {
      result = analysis.compute(function, this);
      results.put(analysis, result);
    }
    return (T) result;
  }

  /** Drops what a change may have made wrong. A pass that changes the module in rounds calls it. */
  public void invalidate(Set<Analysis.OfModule<?>> preserved) {
    if (ofModule.keySet().retainAll(preserved)) {
      ofFunction.clear();
    }
  }

  void forget(Function replaced) {
    ofFunction.remove(replaced);
  }
}
