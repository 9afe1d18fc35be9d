package dev.chiaro.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.ShaderException;
import dev.chiaro.internal.cli.chiaro.Chiaro;
import dev.chiaro.internal.cli.oslc.Oslc;
import dev.chiaro.internal.cli.oslinfo.Oslinfo;
import dev.chiaro.internal.cli.render.Testrender;
import dev.chiaro.internal.cli.testshade.Testshade;
import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.ir.IrException;
import dev.chiaro.internal.renderer.scene.SceneException;
import dev.chiaro.internal.runtime.backend.BackendChoice;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** Runs the command that the first argument names. The launchers in {@code bin/} start here. */
public final class Main {
  private static final String DEBUG_VARIABLE = "CHIARO_DEBUG";

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // Reading an image must not ask for a display.
    System.setProperty("java.awt.headless", "true");
    if (args[0].startsWith("test")
        || (args.length > 1 && (args[1].equals("shade") || args[1].equals("render")))) {
      BackendChoice.prepare();
    }
    PrintStream out =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
            false,
            UTF_8);
    FileOutputStream errAfterOut =
        new FileOutputStream(FileDescriptor.err) {
          // Keeps the order of the two streams when they go to one place.
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            out.flush();
            super.write(bytes, offset, length);
          }
        };
    PrintStream err = new PrintStream(errAfterOut, true, UTF_8);
    Runnable command =
        () -> {
          int status = run(args[0], Arrays.copyOfRange(args, 1, args.length), out, err);
          out.flush();
          Runtime.getRuntime().halt(status);
        };
    Thread thread = DeepStack.newThread("command", command);
    thread.start();
    thread.join();
  }

  /** Runs a command on this thread and returns its exit status. Any failure becomes a message. */
  public static int run(String command, String[] args, PrintStream out, PrintStream err) {
    try {
      int status = dispatch(command, args, out, err);
      requireWritten(out);
      return status;
    } catch (RuntimeException | Error failure) {
      err.print(describe(failure));
      if (System.getenv(DEBUG_VARIABLE) != null) {
        failure.printStackTrace(err);
      }
      return 1;
    }
  }

  /**
   * Flushes standard output, and fails if any of it was lost. A print stream hides its failures.
   */
  public static void requireWritten(PrintStream out) {
    if (out.checkError()) {
      throw new DiagnosticException("cannot write to standard output");
    }
  }

  private static int dispatch(String command, String[] args, PrintStream out, PrintStream err) {
    if (args.length == 1 && args[0].equals("--version")) {
      out.println(Version.LINE);
      return 0;
    }
    return switch (command) {
      case "chiaro" -> Chiaro.run(args, out, err);
      case "testshade" -> Testshade.run(args, out, err);
      case "testrender" -> Testrender.run(args, out, err);
      case "oslc" -> Oslc.run(args, out, err);
      case "oslinfo" -> Oslinfo.run(args, out, err);
      case "rehearse" -> Rehearsal.run(List.of(args), out, err);
      default -> throw new DiagnosticException("no command is called '" + command + "'");
    };
  }

  /** The lines that tell the user of a failure. */
  public static String describe(Throwable failure) {
    return switch (failure) {
      case DiagnosticException mistake -> mistake.render();
      case ShaderException _, SceneException _ ->
          String.valueOf(failure.getMessage()).stripTrailing() + "\n";
      case IrException mistake -> "error: " + mistake.getMessage() + "\n";
      case OutOfMemoryError _ ->
          "error: out of memory (CHIARO_JAVA_OPTS=-Xmx16g, say, raises the limit)\n";
      case StackOverflowError _ -> "error: the input is nested too deeply\n";
      default ->
          "error: internal error: "
              + failure
              + "\n  note: this is a fault in Chiaro; set "
              + DEBUG_VARIABLE
              + "=1 to see where\n";
    };
  }
}
