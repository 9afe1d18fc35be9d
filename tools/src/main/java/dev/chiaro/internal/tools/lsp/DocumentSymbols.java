package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.Span;
import java.util.Comparator;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;

/**
 * The document's macros, structs, functions and shader, with fields and the shader's parameters.
 */
record DocumentSymbols(SourceAnalysis analysis) {
  List<DocumentSymbol> symbols() {
    return symbols(analysis.index.topLevel);
  }

  private List<DocumentSymbol> symbols(List<Definition> definitions) {
    return definitions.stream()
        .filter(definition -> analysis.index.isInDocument(definition.place()))
        .sorted(Comparator.comparingInt(definition -> definition.place().start()))
        .map(this::symbol)
        .toList();
  }

  private DocumentSymbol symbol(Definition definition) {
    SymbolKind kind =
        switch (definition.kind()) {
          case SHADER -> SymbolKind.Class;
          case STRUCT -> SymbolKind.Struct;
          case FUNCTION -> SymbolKind.Function;
          case MACRO -> SymbolKind.Constant;
          case FIELD -> SymbolKind.Field;
          case PARAMETER, OUTPUT, REST, VARIABLE -> SymbolKind.Property;
        };
    Span name = definition.place();
    boolean hasBody =
        (kind == SymbolKind.Class || kind == SymbolKind.Struct || kind == SymbolKind.Function)
            && name.equals(definition.span());
    int end = hasBody ? analysis.brackets.statementEnd(analysis.brackets.wordAt(name.start())) : 0;
    return new DocumentSymbol(
        definition.name(),
        kind,
        analysis.text.range(name.start(), Math.max(end, name.end())),
        analysis.text.range(name),
        definition.signature(),
        kind == SymbolKind.Function ? List.of() : symbols(definition.members()));
  }
}
