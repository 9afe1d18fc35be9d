package dev.chiaro.internal.x86.allocate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lists where each value is read. */
final class Uses {
  private record OpenLoop(MachineStep.Label head, List<Temp> brought) {}

  final List<MachineStep> steps;

  /** Linked lists of positions. Entry 0 ends them all. */
  private int[] positions = new int[1024];

  private int[] links = new int[positions.length];
  private int entries = 1;

  Uses(List<MachineStep> all) {
    steps = DeadSteps.without(all);
    List<OpenLoop> loops = new ArrayList<>();
    for (int position = 0; position < steps.size(); position++) {
      MachineStep step = steps.get(position);
      for (Temp source : step.sources) {
        add(source, position, loops);
      }
      for (Temp result : step.results) {
        result.definedAt = position;
      }
      if (step instanceof MachineStep.Label label) {
        label.position = position;
        if (label.startsLoop) {
          loops.add(new OpenLoop(label, new ArrayList<>()));
        }
      } else if (step instanceof MachineStep.LoopEnd end) {
        OpenLoop loop = loops.removeLast();
        loop.head.end = position;
        end.brought.addAll(loop.brought);
        for (Temp brought : end.brought) {
          add(brought, position, loops);
        }
      } else if (step instanceof MachineStep.Jump jump) {
        for (int i = 0; i < jump.sources.length; i++) {
          jump.sources[i].hint = jump.target.results[i];
        }
      }
    }
  }

  /** A value from outside a loop is needed on its next turn, so it is also used at its end. */
  private void add(Temp temp, int position, List<OpenLoop> loops) {
    if (entries == positions.length) {
      positions = Arrays.copyOf(positions, 2 * entries);
      links = Arrays.copyOf(links, 2 * entries);
    }
    positions[entries] = position;
    if (temp.lastEntry == 0) {
      temp.nextEntry = entries;
    } else {
      links[temp.lastEntry] = entries;
    }
    temp.lastEntry = entries++;
    temp.lastUse = position;
    if (!loops.isEmpty()) {
      OpenLoop loop = loops.getLast();
      if (temp.definedAt < loop.head.position && temp.notedInLoop != loop.head.position) {
        temp.notedInLoop = loop.head.position;
        loop.brought.add(temp);
      }
    }
  }

  /** The first use from a position on. Positions must be asked for in order. */
  int next(Temp temp, int position) {
    while (temp.nextEntry != 0 && positions[temp.nextEntry] < position) {
      temp.nextEntry = links[temp.nextEntry];
    }
    return temp.nextEntry == 0 ? Integer.MAX_VALUE : positions[temp.nextEntry];
  }
}
