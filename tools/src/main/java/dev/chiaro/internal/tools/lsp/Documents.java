package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.DeepStack;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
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
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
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
  private Client client = Client.PLAINEST;

  Documents(ProjectFolders workspace, Consumer<PublishDiagnosticsParams> publisher) {
    this.workspace = workspace;
    this.publisher = publisher;
  }

  /** {@code roots} are the URIs of the folders that the editor has open. */
  void begin(Client editor, List<String> roots) {
    thread.execute(
        () -> {
          client = editor;
          roots.forEach(workspace::addRoot);
        });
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
      publisher.accept(Objects.requireNonNull(workspace.analysis(uri)).problems(client));
    }
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return ask(
        params, (analysis, offset) -> Either.forLeft(new Completions(analysis, client).at(offset)));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return ask(params, (analysis, offset) -> new Help(analysis, client).hover(offset));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return ask(params, (analysis, offset) -> new Help(analysis, client).signatures(offset));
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
        params.getTextDocument(), analysis -> new DocumentSymbols(analysis, client).symbols());
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean withDeclaration = params.getContext().isIncludeDeclaration();
    return ask(
        params,
        (analysis, offset) -> {
          int word = analysis.brackets.wordAt(offset);
          if (word == Brackets.NONE) {
            return List.of();
          }
          References.Target target = References.Target.at(analysis, word);
          return target == null
              ? References.ofUndeclared(analysis, word)
              : new References(target, workspace.mayUse(analysis, target, List.of(target.name())))
                  .locations(withDeclaration);
        });
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return ask(
        params,
        (analysis, offset) -> {
          Rename.at(workspace, analysis, offset);
          Span word = analysis.brackets.span(analysis.brackets.wordAt(offset));
          return Either3.forFirst(analysis.text.range(word));
        });
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return ask(
        params,
        (analysis, offset) -> Rename.at(workspace, analysis, offset).to(params.getNewName()));
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
    return ask(
        params.getTextDocument(), analysis -> new Formatter(analysis, params.getOptions()).edits());
  }

  @Override
  public CompletableFuture<List<? extends TextEdit>> rangeFormatting(
      DocumentRangeFormattingParams params) {
    int first = params.getRange().getStart().getLine();
    Position end = params.getRange().getEnd();
    int last = Math.max(first, end.getCharacter() == 0 ? end.getLine() - 1 : end.getLine());
    return ask(
        params.getTextDocument(),
        analysis ->
            new Formatter(analysis, params.getOptions())
                .edits().stream()
                    .filter(edit -> edit.getRange().getStart().getLine() >= first)
                    .filter(edit -> edit.getRange().getStart().getLine() <= last)
                    .toList());
  }

  private <T> CompletableFuture<T> ask(
      TextDocumentPositionParams where, BiFunction<SourceAnalysis, Integer, @Nullable T> question) {
    return ask(
        where.getTextDocument(),
        analysis -> question.apply(analysis, analysis.text.offset(where.getPosition())));
  }

  /** The answer is null for a document that is not open. */
  @SuppressWarnings("NullAway") // In the protocol, null is the answer "nothing".
  private <T> CompletableFuture<T> ask(
      TextDocumentIdentifier document, Function<SourceAnalysis, @Nullable T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          SourceAnalysis analysis = workspace.analysis(document.getUri());
          return analysis == null ? null : question.apply(analysis);
        },
        thread);
  }

  /** Completes once all earlier questions are answered. */
  CompletableFuture<Object> drain() {
    return CompletableFuture.supplyAsync(() -> null, thread);
  }
}
