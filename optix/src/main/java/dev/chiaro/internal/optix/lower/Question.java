package dev.chiaro.internal.optix.lower;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import java.util.List;

/**
 * A call that the host makes before the launch, whether or not the code then comes to it.
 *
 * @param answers a root for each result: uniform, or an input if each point has its own
 */
public record Question(Extern extern, List<KnownScalar> arguments, List<Root> answers) {
  public boolean isPerPoint() {
    return answers.getFirst().space() == Space.INPUT;
  }
}
