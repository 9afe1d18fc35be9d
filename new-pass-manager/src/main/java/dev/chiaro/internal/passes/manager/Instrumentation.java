package dev.chiaro.internal.passes.manager;

import dev.chiaro.internal.ir.Function;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.text.IrPrinter;
import dev.chiaro.internal.ir.verify.VerificationException;
import dev.chiaro.internal.ir.verify.Verifier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches passes run. {@code function} is the one at hand, or null for a module pass. */
public interface Instrumentation {
  /** Asked before each pass that is not required. Any instrumentation may veto it. */
  default boolean allows(String pass, @Nullable Function function) {
    return true;
  }

  default void after(String pass, IrModule module, @Nullable Function function, long nanos) {}

  /** Prints the IR after each run of a pass that the filter takes. */
  static Instrumentation printAfter(Predicate<String> filter, Consumer<String> sink) {
    return new Instrumentation() {
      @Override
      public void after(String pass, IrModule module, @Nullable Function function, long nanos) {
        if (filter.test(pass)) {
          String text = function == null ? IrPrinter.print(module) : IrPrinter.print(function);
          sink.accept("; after " + pass + "\n" + text);
        }
      }
    };
  }

  /** Verifies the module after each pass, and blames the pass that broke it. */
  static Instrumentation verifyEach() {
    return new Instrumentation() {
      @Override
      public void after(String pass, IrModule module, @Nullable Function function, long nanos) {
        try {
          if (function == null) {
            Verifier.verify(module);
          } else {
            Verifier.verify(module, function);
          }
        } catch (VerificationException e) {
          throw new IllegalStateException("after " + pass + ": " + e.getMessage(), e);
        }
      }
    };
  }

  /** Lets only the first {@code limit} optional passes run, and logs a line for each. */
  static Instrumentation bisect(int limit, Consumer<String> log) {
    return new Instrumentation() {
      private int count;

      @Override
      public boolean allows(String pass, @Nullable Function function) {
        boolean runs = ++count <= limit;
        String unit = function == null ? "the module" : "@" + function.name();
        log.accept(
            "bisect: %s %d: %s on %s\n"
                .formatted(runs ? "running" : "skipping", count, pass, unit));
        return runs;
      }
    };
  }
}
