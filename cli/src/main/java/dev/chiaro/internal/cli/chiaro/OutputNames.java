package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.LayerParameter;
import dev.chiaro.ShaderGroup;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --output} of the subcommands that compute any number of outputs. */
final class OutputNames {
  @Option(
      names = "--output",
      paramLabel = "NAME",
      description = "An output to compute (default: all of the last layer's).")
  private List<String> names = new ArrayList<>();

  ShaderGroup.Builder markIn(ShaderGroup.Builder group) {
    for (String name : names) {
      LayerParameter found = ShaderInput.find(group, name);
      if (!found.type().structName().isEmpty()) {
        throw new DiagnosticException(
            "'" + name + "' is a struct, so --output must name its fields");
      }
      group.output(found);
    }
    for (LayerParameter found : group.parameters(group.layerCount() - 1)) {
      if (names.isEmpty() && found.parameter().isOutput() && found.type().components() > 0) {
        group.output(found);
      }
    }
    return group;
  }
}
