package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.compile.CompileOptions;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** One editor's connection, from {@code initialize} to {@code exit}. */
public final class Server implements LanguageServer {
  /** It would print a stack trace for each malformed message. A logger lasts while it is held. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private final String version;
  private final Documents documents;
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private volatile @Nullable LanguageClient client;
  private volatile boolean isShutDown;
  private Client editor = Client.PLAINEST;

  private Server(CompileOptions options, String version) {
    this.version = version;
    documents =
        new Documents(
            new ProjectFolders(options),
            problems -> Objects.requireNonNull(client).publishDiagnostics(problems));
  }

  /** Serves until the editor leaves. The status is 0 if it asked for a shutdown first, else 1. */
  public static int serve(
      InputStream in, OutputStream out, CompileOptions options, String version) {
    LIBRARY_LOG.setLevel(Level.OFF);
    Server server = new Server(options, version);
    ExecutorService reader = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    Launcher<LanguageClient> launcher =
        new LSPLauncher.Builder<LanguageClient>() {
          // The parameters of other methods are not parsed, so that they cannot be found wrong.
          @Override
          protected Map<String, JsonRpcMethod> getSupportedMethods() {
            Map<String, JsonRpcMethod> methods =
                new HashMap<>(ServiceEndpoints.getSupportedMethods(LanguageServer.class));
            methods.keySet().removeIf(method -> !Gate.serves(method));
            return methods;
          }
        }.setLocalService(new Gate(ServiceEndpoints.toEndpoint(server)))
            .setRemoteInterface(LanguageClient.class)
            .setInput(in)
            .setOutput(out)
            .setExecutorService(reader)
            .setExceptionHandler(Gate::errorOf)
            .create();
    server.client = launcher.getRemoteProxy();
    Future<Void> listening = launcher.startListening();
    reader.execute(
        () -> {
          try {
            listening.get();
            server.exit();
          } catch (ExecutionException | InterruptedException e) {
            server.status.completeExceptionally(e);
          }
        });
    return server.status.join();
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    if (params.getCapabilities() != null) {
      editor = new Client(params.getCapabilities());
    }
    documents.begin(editor, roots(params));
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    ServerCapabilities capabilities = new ServerCapabilities();
    capabilities.setTextDocumentSync(sync);
    capabilities.setCompletionProvider(new CompletionOptions(false, List.of(".")));
    capabilities.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",")));
    capabilities.setHoverProvider(true);
    capabilities.setDefinitionProvider(true);
    capabilities.setDocumentSymbolProvider(true);
    capabilities.setReferencesProvider(true);
    capabilities.setRenameProvider(
        editor.preparesRenames() ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));
    capabilities.setDocumentFormattingProvider(true);
    capabilities.setDocumentRangeFormattingProvider(true);
    return CompletableFuture.completedFuture(
        new InitializeResult(capabilities, new ServerInfo("chiaro", version)));
  }

  @SuppressWarnings("deprecation") // An editor without workspace folders has only the one root.
  private static List<String> roots(InitializeParams params) {
    return params.getWorkspaceFolders() != null
        ? params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri).toList()
        : Stream.ofNullable(params.getRootUri()).toList();
  }

  /** Asks to hear of headers that change outside the editor. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // If it refuses, the next edit reads them anyway.
  public void initialized(InitializedParams params) {
    if (editor.watchesFiles()) {
      FileSystemWatcher headers = new FileSystemWatcher(Either.forLeft("**/*.{osl,h,oslinc,oslh}"));
      Registration watching =
          new Registration(
              "headers",
              "workspace/didChangeWatchedFiles",
              new DidChangeWatchedFilesRegistrationOptions(List.of(headers)));
      Objects.requireNonNull(client).registerCapability(new RegistrationParams(List.of(watching)));
    }
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    isShutDown = true;
    return documents.drain();
  }

  @Override
  public void exit() {
    status.complete(isShutDown ? 0 : 1);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return documents;
  }
}
