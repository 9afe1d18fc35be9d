package dev.chiaro.internal.cli.testshade;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.lower.GroupLowering;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.LoweringOptions.Flag;
import dev.chiaro.internal.frontend.lower.group.ShadeOps.Trait;
import dev.chiaro.internal.frontend.lower.group.Survey;
import dev.chiaro.internal.frontend.lower.service.ServiceLowering;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Says what is left of a group after folding. Scripts read these reports, so their form is the
 * reference's.
 */
final class GroupReport {
  private final GroupSpec group;
  private final Survey survey;

  GroupReport(GroupSpec group) {
    this.group = group;
    survey = GroupLowering.survey(group, new ServiceLowering());
  }

  /** A warning for each op that keeps the group slow, or off a GPU. */
  String warnings() {
    Set<String> warnings = new LinkedHashSet<>();
    for (Survey.Remaining left : survey.ops()) {
      String call = left.op().name() + "()";
      if (call.equals("error()") && !group.options().has(Flag.LAZY_ERROR)) {
        warnings.add(warning(left, call + " call present in optimized shader."));
      }
      if (left.has(Trait.READS_FILE) && !left.fixedName()) {
        warnings.add(warning(left, call + ": texture name cannot be converted to a handle."));
      }
      if (left.has(Trait.READS_CHARACTERS)) {
        warnings.add(
            warning(left, call + ": need for string characters couldn't be optimized away."));
      }
      if (left.has(Trait.MAKES_STRING)) {
        warnings.add(
            warning(left, call + ": new string creation couldn't be optimized to a constant."));
      }
    }
    return ByteStrings.decode(String.join("", warnings));
  }

  private String warning(Survey.Remaining left, String issue) {
    return """
    WARNING: Optimization warning:
      group:  %s
      layer:  %s
      source: %s:%s
      issue:  %s
    """
        .formatted(
            group.name(),
            group.layer(left.layer()).name(),
            left.op().file(),
            left.op().line(),
            issue);
  }

  /** The figures as {@code key=value} lines. */
  String figures() {
    return """
    stat:compiled_active_layers=%s
    stat:compiled_network_depth=%s
    stat:compiled_texture_ops=%s
    stat:compiled_noise_ops=%s
    """
        .formatted(
            survey.activeLayers(),
            survey.depth(),
            survey.count(Trait.READS_FILE),
            survey.count(Trait.NOISE));
  }

  /** The figures as a ranking, in which this is the only group. */
  String ranking() {
    return "  Shader compilation stats, post-optimized:\n"
        + rank("Active layers", "layers", survey.activeLayers())
        + rank("Network depth", "depth", survey.depth())
        + rank("Texture ops", "ops", survey.count(Trait.READS_FILE))
        + rank("Noise ops", "ops", survey.count(Trait.NOISE));
  }

  private String rank(String title, String unit, int figure) {
    String range = "    %s: min=%2$s max=%2$s median=%2$s\n".formatted(title, figure);
    String name = ByteStrings.decode(group.name());
    return figure == 0
        ? range
        : range + "      Top shader groups:\n      %6s %s  \"%s\"\n".formatted(figure, unit, name);
  }
}
