package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.DeepStack;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Follows the editor's documents and answers questions about them, all on one thread. */
final class Documents implements TextDocumentService, WorkspaceService {
  /** Keystrokes that come quicker than this are compiled together. */
  private static final int PAUSE_MILLIS = 100;

  private final ProjectFolders workspace;
  private final Consumer<PublishDiagnosticsParams> publisher;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(work -> DeepStack.newThread("documents", work));
  private @Nullable ScheduledFuture<?> publishing;

  Documents(ProjectFolders workspace, Consumer<PublishDiagnosticsParams> publisher) {
    this.workspace = workspace;
    this.publisher = publisher;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    change(
        () -> workspace.put(params.getTextDocument().getUri(), params.getTextDocument().getText()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    String uri = params.getTextDocument().getUri();
    change(() -> params.getContentChanges().forEach(whole -> workspace.put(uri, whole.getText())));
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    String uri = params.getTextDocument().getUri();
    change(
        () -> {
          workspace.remove(uri);
          publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
        });
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    change(workspace::invalidate);
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    change(workspace::invalidate);
  }

  /** All settings are flags of the command. */
  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  private void change(Runnable change) {
    thread.execute(
        () -> {
          change.run();
          if (publishing != null) {
            publishing.cancel(false);
          }
          publishing = thread.schedule(this::publish, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        });
  }

  private void publish() {
    for (String uri : workspace.uris()) {
      publisher.accept(Objects.requireNonNull(workspace.analysis(uri)).problems);
    }
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return ask(params, (analysis, offset) -> Either.forLeft(new Completions(analysis).at(offset)));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return ask(params, (analysis, offset) -> new Help(analysis).hover(offset));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return ask(params, (analysis, offset) -> new Help(analysis).signatures(offset));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return ask(params, (analysis, offset) -> Either.forLeft(analysis.definitionAt(offset)));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return ask(
        new TextDocumentPositionParams(params.getTextDocument(), new Position(0, 0)),
        (analysis, _) ->
            new DocumentSymbols(analysis)
                .symbols().stream()
                    .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                    .toList());
  }

  /** The answer is null for a document that is not open. */
  @SuppressWarnings("NullAway") // In the protocol, null is the answer "nothing".
  private <T> CompletableFuture<T> ask(
      TextDocumentPositionParams where, BiFunction<SourceAnalysis, Integer, @Nullable T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          SourceAnalysis analysis = workspace.analysis(where.getTextDocument().getUri());
          return analysis == null
              ? null
              : question.apply(analysis, analysis.text.offset(where.getPosition()));
        },
        thread);
  }

  /** Completes once all earlier questions are answered. */
  CompletableFuture<Object> drain() {
    return CompletableFuture.supplyAsync(() -> null, thread);
  }
}
