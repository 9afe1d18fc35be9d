package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * The document's macros, structs, functions and shader, with fields and the shader's parameters.
 */
record DocumentSymbols(SourceAnalysis analysis, Client client) {
  /** A tree, or for an editor that takes none a list in which members name their owners. */
  List<Either<SymbolInformation, DocumentSymbol>> symbols() {
    List<Either<SymbolInformation, DocumentSymbol>> symbols = new ArrayList<>();
    for (DocumentSymbol top : symbols(analysis.index.topLevel)) {
      if (client.takesNestedSymbols()) {
        symbols.add(Either.forRight(top));
      } else {
        symbols.add(Either.forLeft(flat(top, null)));
        top.getChildren()
            .forEach(member -> symbols.add(Either.forLeft(flat(member, top.getName()))));
      }
    }
    return symbols;
  }

  @SuppressWarnings("deprecation") // The older editors have nothing else.
  private SymbolInformation flat(DocumentSymbol symbol, @Nullable String owner) {
    Location place = new Location(analysis.text.uri(), symbol.getRange());
    return new SymbolInformation(symbol.getName(), symbol.getKind(), place, owner);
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
        client.known(kind, SymbolKind.Class),
        analysis.text.range(name.start(), Math.max(end, name.end())),
        analysis.text.range(name),
        definition.signature(),
        kind == SymbolKind.Function ? List.of() : symbols(definition.members()));
  }
}
