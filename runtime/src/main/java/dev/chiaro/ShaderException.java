package dev.chiaro;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A shader, a group or a setting is wrong, or is past a limit. The message is ready to show to a
 * user.
 */
public final class ShaderException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  ShaderException(DiagnosticException cause) {
    super(cause.getMessage(), cause);
    diagnostics = Diagnostic.all(cause.diagnostics());
  }

  ShaderException(String message) {
    this(new DiagnosticException(message));
  }

  /** The errors, and the warnings met on the way, in the order found. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Does work that may find a mistake in its input. */
  static <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (DiagnosticException e) {
      throw new ShaderException(e);
    } catch (IrException e) {
      throw new ShaderException(String.valueOf(e.getMessage()));
    }
  }

  static void check(Runnable work) {
    guard(
        () -> {
          work.run();
          return true;
        });
  }

  /** The same for work that recurses as deeply as its input nests. */
  static <T> T guardDeep(Supplier<T> work) {
    return guard(() -> DeepStack.call(work));
  }
}
