package dev.chiaro.internal.x86.allocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Drops what no effect depends on. Whoever chooses instructions can then replace a pattern at its
 * last operation, and leave the earlier ones to die here.
 */
final class DeadSteps {
  private final List<Temp> found = new ArrayList<>();

  private DeadSteps() {}

  static List<MachineStep> without(List<MachineStep> steps) {
    DeadSteps search = new DeadSteps();
    for (MachineStep step : steps) {
      if (!isPure(step) && !step.isIdle && !(step instanceof MachineStep.Jump)) {
        search.need(step.sources);
      }
    }
    while (!search.found.isEmpty()) {
      search.follow(search.found.removeLast());
    }
    List<MachineStep> kept = new ArrayList<>(steps.size());
    for (MachineStep step : steps) {
      if (step instanceof MachineStep.Label label) {
        for (MachineStep.Jump jump : label.jumps) {
          jump.sources = needed(jump.sources, label.results);
        }
        label.results = needed(label.results, label.results);
      }
      if (isPure(step) ? step.results[0].isNeeded : !step.isIdle) {
        kept.add(step);
      }
    }
    return kept;
  }

  private static boolean isPure(MachineStep step) {
    return step.results.length == 1
        && (step instanceof MachineStep.Compute
            || step instanceof MachineStep.Access
            || step instanceof MachineStep.Flag);
  }

  private void need(Temp... temps) {
    for (Temp temp : temps) {
      if (!temp.isNeeded) {
        temp.isNeeded = true;
        found.add(temp);
      }
    }
  }

  private void follow(Temp temp) {
    if (temp.definition instanceof MachineStep.Label label) {
      for (MachineStep.Jump jump : label.jumps) {
        need(jump.sources[temp.resultIndex]);
      }
    } else if (temp.definition != null) {
      need(temp.definition.sources);
      MachineStep feeder = temp.definition.feeder;
      if (feeder != null) {
        feeder.isIdle = false;
        need(feeder.sources);
      }
    }
  }

  private static Temp[] needed(Temp[] temps, Temp[] parameters) {
    Temp[] kept = new Temp[temps.length];
    int count = 0;
    for (int i = 0; i < temps.length; i++) {
      if (parameters[i].isNeeded) {
        kept[count++] = temps[i];
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
