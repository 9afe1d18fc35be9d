package dev.chiaro;

import dev.chiaro.Bindings.Cell;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.lower.group.Roots;
import dev.chiaro.internal.runtime.BatchContext;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.service.Journal;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shades points with one group, on one thread at a time. Bind the host's arrays once, then {@link
 * #shade} ranges of them. Binding something again replaces its arrays. Shading allocates nothing,
 * unless shaders build strings, print, or run on a GPU.
 */
public final class ShadingContext {
  private final ShaderGroup group;
  private final BatchContext batch;
  private final int capacity;
  private final Bindings bindings;
  private final JournalPrinter printer;
  private @Nullable Consumer<Report> listener;
  private boolean shading;

  ShadingContext(ShaderGroup group, RendererServices renderer, Cancellation cancellation) {
    this.group = group;
    Supplier<BatchContext> create =
        () -> group.compiled.newContext(renderer, group.system.closures::get, cancellation.flag);
    batch =
        group.needsDeepStack ? ShaderException.guardDeep(create) : ShaderException.guard(create);
    capacity = group.compiled.capacity();
    bindings =
        new Bindings(batch.columns(), capacity, !group.compiled.spec().entryLayers().isEmpty());
    printer = new JournalPrinter(System.out, System.err, group.system.options);
  }

  /** Says where a global's values lie. One that is never bound is zero; one not needed is free. */
  public ShadingContext input(Global global, PointArray values) {
    if (global == Global.CI) {
      throw new IllegalArgumentException("CI has no input");
    }
    bindings.input(global.name(), global.type(), values, scalars(global.lowered()::input));
    return this;
  }

  /** Says where a global's derivatives lie. Until then they are zero. */
  public ShadingContext derivatives(Global global, PointArray dx, PointArray dy) {
    if (!global.hasDerivatives()) {
      throw new IllegalArgumentException(global + " has no derivatives");
    }
    bindings.input("Dx(" + global + ")", global.type(), dx, scalars(global.lowered()::inputDx));
    bindings.input("Dy(" + global + ")", global.type(), dy, scalars(global.lowered()::inputDy));
    return this;
  }

  /**
   * Says where a global's final values go: {@link Global#CI} for a surface, say, or {@link
   * Global#P} for a displacement. If no shader changes it, they are its inputs. The arrays may be
   * the input's.
   */
  public ShadingContext output(Global global, PointArray values) {
    var names = global.lowered();
    boolean written = group.needs().globalsWritten().contains(global);
    bindings.output(
        global.name(), global.type(), values, scalars(written ? names::output : names::input));
    return this;
  }

  /**
   * Says where the values of a {@linkplain ShaderGroup.Builder#output renderer output} go. They are
   * zero for a point at which its layer does not run.
   *
   * @throws ShaderException if the group was not built with that output
   */
  public ShadingContext output(String layer, String parameter, PointArray values) {
    int index = group.indexOf(layer);
    Layer found = group.compiled.spec().layer(index);
    int symbol = found.master().indexOf(ByteStrings.encode(parameter));
    String name = layer + "." + parameter;
    if (!found.outputs().contains(symbol)) {
      throw new ShaderException("the group was not built with the output " + name);
    }
    String root = Roots.output(index, symbol);
    bindings.output(name, new DataType(found.paramType(symbol)), values, i -> new Cell(root, i));
    return this;
  }

  private static IntFunction<Cell> scalars(IntFunction<String> rootOfComponent) {
    return component -> new Cell(rootOfComponent.apply(component), 0);
  }

  /**
   * Sends what shaders print and complain of to a listener, in the order of the points. Without one
   * it goes where {@code testshade} puts it: to the standard streams, with repeated errors dropped,
   * and to the files that {@code fprintf} names, if the system {@linkplain
   * ShadingSystem.Builder#allowWrites allows} them.
   */
  public ShadingContext onReport(Consumer<Report> newListener) {
    listener = newListener;
    return this;
  }

  /**
   * Shades {@code count} points of the bound arrays, from index {@code first} on. If it throws,
   * their outputs are undefined, and the context can be used again.
   *
   * @throws ShaderException if the shaders take more memory than the limits allow
   * @throws java.util.concurrent.CancellationException once cancelled
   * @throws IndexOutOfBoundsException if an array in use is too short
   */
  public void shade(int first, int count) {
    if (shading) {
      throw new IllegalStateException("the context is already shading; use another for this");
    }
    bindings.prepare(first, count);
    shading = true;
    try {
      if (group.needsDeepStack) {
        ShaderException.guardDeep(
            () -> {
              shadeBatches(first, count);
              return this;
            });
      } else {
        shadeBatches(first, count);
      }
    } catch (DiagnosticException e) {
      throw new ShaderException(e);
    } finally {
      shading = false;
    }
  }

  private void shadeBatches(int first, int count) {
    int done = 0;
    while (done < count) {
      int size = Math.min(capacity, count - done);
      bindings.copyIn(first + done, size);
      try {
        batch.shade(first + done, size, done > 0 && bindings.readsClosures());
      } finally {
        deliver(first + done, batch.journal().drain());
      }
      bindings.copyOut(first + done, size);
      done += size;
    }
  }

  private void deliver(int first, List<Journal.Entry> entries) {
    for (int i = 0; i < entries.size(); i++) {
      Journal.Entry entry = entries.get(i);
      if (listener == null) {
        printer.print(entry);
      } else {
        listener.accept(
            new Report(
                first + entry.point(),
                entry.kind(),
                ByteStrings.decode(entry.file()),
                ByteStrings.decode(entry.text())));
      }
    }
  }

  /** Reads the closures whose handles the last call wrote to the outputs. */
  public Closures closures() {
    return batch.closures();
  }
}
