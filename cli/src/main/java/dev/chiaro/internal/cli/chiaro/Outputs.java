package dev.chiaro.internal.cli.chiaro;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.oso.Symbol;
import dev.chiaro.internal.frontend.oso.SymbolKind;
import dev.chiaro.internal.runtime.group.GroupBuilder;
import dev.chiaro.internal.runtime.group.ParameterRef;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --output} of the subcommands that compute any number of outputs. */
final class Outputs {
  @Option(
      names = "--output",
      paramLabel = "NAME",
      description = "An output to compute (default: all of the last layer's).")
  private List<String> names = new ArrayList<>();

  /** Finishes the group with those outputs. */
  GroupSpec build(GroupBuilder builder) {
    for (String name : names) {
      ParameterRef found = ShaderInput.find(builder, name);
      if (builder.symbol(found).type().isStruct()) {
        throw new DiagnosticException(
            "'" + name + "' is a struct, so --output must name its fields");
      }
      builder.addOutput(found);
    }
    int last = builder.layerCount() - 1;
    List<Symbol> symbols = builder.master(last).symbols();
    for (int symbol = 0; symbol < symbols.size() && names.isEmpty(); symbol++) {
      Symbol parameter = symbols.get(symbol);
      if (parameter.kind() == SymbolKind.OUTPUT_PARAM && parameter.type().base().components() > 0) {
        builder.addOutput(new ParameterRef(last, symbol));
      }
    }
    return builder.build();
  }
}
