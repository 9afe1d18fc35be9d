package dev.chiaro.internal.runtime;

import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.lowering.group.ShadeOp;
import dev.chiaro.internal.lowering.group.Survey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Lists the calls that folding has left slow. Scripts read these, so their form is the reference's.
 */
public final class SlowCalls {
  private SlowCalls() {}

  public static List<String> in(GroupSpec group, Survey survey) {
    Set<String> reports = new LinkedHashSet<>();
    for (Survey.Remaining left : survey.ops()) {
      for (String issue : issues(group, left)) {
        reports.add(
            """
                  group:  %s
                  layer:  %s
                  source: %s:%s
                  issue:  %s()%s
                """
                .formatted(
                    group.name(),
                    group.layer(left.layer()).name(),
                    left.op().file(),
                    left.op().line(),
                    left.op().name(),
                    issue));
      }
    }
    return List.copyOf(reports);
  }

  private static List<String> issues(GroupSpec group, Survey.Remaining left) {
    List<String> issues = new ArrayList<>();
    if (left.op().name().equals("error") && !group.options().has(LoweringOptions.Flag.LAZY_ERROR)) {
      issues.add(" call present in optimized shader.");
    }
    if (left.has(ShadeOp.Trait.READS_FILE) && !left.fixedName()) {
      issues.add(": texture name cannot be converted to a handle.");
    }
    if (left.has(ShadeOp.Trait.READS_CHARACTERS)) {
      issues.add(": need for string characters couldn't be optimized away.");
    }
    if (left.has(ShadeOp.Trait.MAKES_STRING)) {
      issues.add(": new string creation couldn't be optimized to a constant.");
    }
    return issues;
  }
}
