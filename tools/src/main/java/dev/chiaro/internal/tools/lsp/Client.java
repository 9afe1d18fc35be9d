package dev.chiaro.internal.tools.lsp;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;

/** What the editor says that it understands. What it leaves out, it does not. */
record Client(ClientCapabilities said) {
  static final Client PLAINEST = new Client(new ClientCapabilities());

  /** The protocol's first version had this many kinds of symbols and of completions. */
  private static final int FIRST_KINDS = 18;

  Markup hoverMarkup() {
    return markup(documents().map(it -> it.getHover()).map(it -> it.getContentFormat()));
  }

  Markup completionMarkup() {
    return markup(
        documents()
            .map(it -> it.getCompletion())
            .map(it -> it.getCompletionItem())
            .map(it -> it.getDocumentationFormat()));
  }

  Markup signatureMarkup() {
    return markup(signatures().map(it -> it.getDocumentationFormat()));
  }

  /** Whether a parameter may be named by its place in the signature, rather than by its text. */
  boolean takesLabelOffsets() {
    return signatures()
        .map(it -> it.getParameterInformation())
        .map(it -> it.getLabelOffsetSupport())
        .orElse(false);
  }

  boolean takesActiveParameters() {
    return signatures().map(it -> it.getActiveParameterSupport()).orElse(false);
  }

  boolean takesNestedSymbols() {
    return documents()
        .map(it -> it.getDocumentSymbol())
        .map(it -> it.getHierarchicalDocumentSymbolSupport())
        .orElse(false);
  }

  boolean takesRelatedInformation() {
    return documents()
        .map(it -> it.getPublishDiagnostics())
        .map(it -> it.getRelatedInformation())
        .orElse(false);
  }

  boolean preparesRenames() {
    return documents().map(it -> it.getRename()).map(it -> it.getPrepareSupport()).orElse(false);
  }

  boolean watchesFiles() {
    return Optional.ofNullable(said.getWorkspace())
        .map(it -> it.getDidChangeWatchedFiles())
        .map(it -> it.getDynamicRegistration())
        .orElse(false);
  }

  /** An editor that lists its kinds promises to cope with others too. */
  SymbolKind known(SymbolKind wanted, SymbolKind otherwise) {
    boolean lists =
        documents()
            .map(it -> it.getDocumentSymbol())
            .map(it -> it.getSymbolKind())
            .map(it -> it.getValueSet())
            .isPresent();
    return lists || wanted.getValue() <= FIRST_KINDS ? wanted : otherwise;
  }

  CompletionItemKind known(CompletionItemKind wanted, CompletionItemKind otherwise) {
    boolean lists =
        documents()
            .map(it -> it.getCompletion())
            .map(it -> it.getCompletionItemKind())
            .map(it -> it.getValueSet())
            .isPresent();
    return lists || wanted.getValue() <= FIRST_KINDS ? wanted : otherwise;
  }

  private Optional<TextDocumentClientCapabilities> documents() {
    return Optional.ofNullable(said.getTextDocument());
  }

  private Optional<SignatureInformationCapabilities> signatures() {
    return documents().map(it -> it.getSignatureHelp()).map(it -> it.getSignatureInformation());
  }

  /** The editor lists its formats from the best down. */
  private static Markup markup(Optional<List<String>> formats) {
    return formats.stream().flatMap(List::stream).limit(1).anyMatch(MarkupKind.MARKDOWN::equals)
        ? Markup.MARKDOWN
        : Markup.PLAIN;
  }
}
