package dev.chiaro.internal.capi;

import dev.chiaro.Shader;
import dev.chiaro.ShaderException;
import dev.chiaro.internal.capi.Structs.Failure;
import dev.chiaro.internal.capi.boundary.Codec;
import dev.chiaro.internal.capi.boundary.Functions;
import dev.chiaro.internal.capi.boundary.Reply;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one method that {@code libchiaro} calls through JNI. No exception leaves it. */
public final class Bridge {
  static final Functions FUNCTIONS =
      new Functions(
          List.of(ShaderCalls.class, SystemCalls.class, GroupCalls.class, PrivateCalls.class),
          Map.of(
              "chiaro_shader", Shader.class,
              "chiaro_system", HostedSystem.class,
              "chiaro_group", HostedGroup.class,
              "chiaro_hosted_program", HostedProgram.class,
              "chiaro_hosted_context", HostedContext.class));

  private static final Codec ERROR = FUNCTIONS.codec(Structs.Error.class);

  /** A layer was added without some of its settings. */
  static final class RefusedSettings extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RefusedSettings(String message) {
      super(message);
    }
  }

  private Bridge() {}

  /** Returns a {@link Reply}, or null if the function has done its work and has no result. */
  public static byte @Nullable [] call(int function, long arguments) {
    try {
      return FUNCTIONS.list().get(function).call(arguments);
    } catch (RuntimeException | Error failure) {
      return Reply.of(ERROR, describe(failure), true);
    }
  }

  private static Structs.Error describe(Throwable failure) {
    Failure kind =
        switch (failure) {
          case ShaderException _, DiagnosticException _, IrException _, InvalidPathException _ ->
              Failure.BAD_INPUT;
          case RefusedSettings _ -> Failure.REFUSED_SETTING;
          case IllegalArgumentException _, IllegalStateException _, IndexOutOfBoundsException _ ->
              Failure.MISUSE;
          case OutOfMemoryError _ -> Failure.UNAVAILABLE;
          default -> Failure.INTERNAL;
        };
    String message =
        switch (kind) {
          case INTERNAL -> "this is a fault in Chiaro: " + failure;
          case UNAVAILABLE -> "out of memory (CHIARO_JAVA_OPTS=-Xmx16g, say, raises the limit)";
          default -> String.valueOf(failure.getMessage()).stripTrailing();
        };
    List<Structs.Diagnostic> diagnostics =
        failure instanceof ShaderException mistake
            ? mistake.diagnostics().stream()
                .map(
                    it ->
                        new Structs.Diagnostic(
                            it.isError(), it.file(), it.line(), it.column(), it.message()))
                .toList()
            : List.of();
    return new Structs.Error(kind, message, diagnostics);
  }
}
