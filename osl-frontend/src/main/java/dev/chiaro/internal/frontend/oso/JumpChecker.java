package dev.chiaro.internal.frontend.oso;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Checks that the jumps of a code range describe properly nested regions. */
final class JumpChecker {
  private record Region(int end, boolean inLoop, int depth) {}

  private JumpChecker() {}

  static void check(List<Op> ops, List<Span> spans, CodeRange range) {
    Deque<Region> open = new ArrayDeque<>();
    open.push(new Region(range.end(), false, 0));
    for (int index = range.begin(); index < range.end(); index++) {
      while (open.element().end() <= index) {
        open.pop();
      }
      Region region = open.element();
      Op op = ops.get(index);
      Span span = spans.get(index);
      checkShape(op, span);
      if (!region.inLoop() && (op.name().equals("break") || op.name().equals("continue"))) {
        throw new DiagnosticException(span, "'" + op.name() + "' is not inside a loop");
      }
      if (op.jumps().isEmpty()) {
        continue;
      }
      boolean inLoop = op.isLoop() || (region.inLoop() && !op.name().equals("functioncall"));
      int limit = region.end();
      for (int i = op.jumps().size() - 1; i >= 0; i--) {
        int target = op.jump(i);
        if (target <= index || target > limit) {
          throw new DiagnosticException(span, "the jump to op " + target + " leaves its region");
        }
        if (region.depth() == OsoReader.MAX_NESTING) {
          throw new DiagnosticException(
              span, "code is nested deeper than the limit of " + OsoReader.MAX_NESTING);
        }
        open.push(new Region(target, inLoop, region.depth() + 1));
        limit = target;
      }
    }
  }

  private static void checkShape(Op op, Span span) {
    int jumps =
        switch (op.name()) {
          case "functioncall" -> 1;
          case "if" -> 2;
          case "for", "while", "dowhile" -> 4;
          default -> 0;
        };
    if (op.jumps().size() != jumps) {
      throw new DiagnosticException(
          span, "'" + op.name() + "' takes " + jumps + " jumps, not " + op.jumps().size());
    }
    if (jumps > 0 && op.argCount() != 1) {
      throw new DiagnosticException(span, "'" + op.name() + "' takes one argument");
    }
  }
}
