package dev.chiaro.internal.ir;

import java.util.List;

/** How a region ends. */
public sealed interface Terminator {
  List<IrValue> values();

  /** A jump to the label of an enclosing construct or of the function. */
  sealed interface Jump extends Terminator {
    Label target();
  }

  /** Leaves the target, giving it its results. */
  record Exit(Label target, List<IrValue> values) implements Jump {}

  /** Starts the target loop's next turn, giving it its parameters. */
  record Repeat(Label target, List<IrValue> values) implements Jump {}

  /** Follows a construct that nothing exits to. */
  record Unreachable() implements Terminator {
    @Override
    public List<IrValue> values() {
      return List.of();
    }
  }
}
