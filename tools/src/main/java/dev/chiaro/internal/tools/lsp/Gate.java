package dev.chiaro.internal.tools.lsp;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/**
 * Lets through the messages that the server has a use for, at the times that the protocol allows.
 * Any other request gets the protocol's error for it, and any other notification is dropped.
 */
final class Gate implements Endpoint {
  private static final String INITIALIZE = "initialize";
  private static final String SHUTDOWN = "shutdown";
  private static final String EXIT = "exit";

  private static final Set<String> REQUESTS =
      Set.of(
          INITIALIZE,
          SHUTDOWN,
          "textDocument/completion",
          "textDocument/definition",
          "textDocument/documentSymbol",
          "textDocument/formatting",
          "textDocument/hover",
          "textDocument/prepareRename",
          "textDocument/rangeFormatting",
          "textDocument/references",
          "textDocument/rename",
          "textDocument/signatureHelp");

  private static final Set<String> NOTIFICATIONS =
      Set.of(
          EXIT,
          "initialized",
          "textDocument/didChange",
          "textDocument/didClose",
          "textDocument/didOpen",
          "textDocument/didSave",
          "workspace/didChangeWatchedFiles");

  private enum Phase {
    NEW,
    SERVING,
    SHUT_DOWN
  }

  private final Endpoint server;

  /** One thread reads all messages. */
  private Phase phase = Phase.NEW;

  Gate(Endpoint server) {
    this.server = server;
  }

  static boolean serves(String method) {
    return REQUESTS.contains(method) || NOTIFICATIONS.contains(method);
  }

  @Override
  public CompletableFuture<?> request(String method, @Nullable Object parameters) {
    if (phase == Phase.NEW && !method.equals(INITIALIZE)) {
      return refuse(ResponseErrorCode.ServerNotInitialized, "the first request must be initialize");
    } else if (phase == Phase.SHUT_DOWN) {
      return refuse(ResponseErrorCode.InvalidRequest, "the server has been shut down");
    } else if (!REQUESTS.contains(method)) {
      return refuse(ResponseErrorCode.MethodNotFound, "the server has no request " + method);
    } else if (method.equals(INITIALIZE)) {
      if (phase != Phase.NEW) {
        return refuse(ResponseErrorCode.InvalidRequest, "the server is initialized already");
      }
      phase = Phase.SERVING;
    } else if (method.equals(SHUTDOWN)) {
      phase = Phase.SHUT_DOWN;
    } else if (!isComplete(method, parameters)) {
      return refuse(ResponseErrorCode.InvalidParams, method + " lacks a parameter");
    }
    return server.request(method, parameters);
  }

  @Override
  public void notify(String method, @Nullable Object parameters) {
    if (method.equals(EXIT) || (phase == Phase.SERVING && NOTIFICATIONS.contains(method))) {
      server.notify(method, parameters);
    }
  }

  private static boolean isComplete(String method, @Nullable Object parameters) {
    RequestMessage message = new RequestMessage();
    message.setId(0);
    message.setMethod(method);
    message.setParams(parameters);
    try {
      new ReflectiveMessageValidator().consume(message);
      return parameters != null;
    } catch (MessageIssueException _) {
      return false;
    }
  }

  private static CompletableFuture<?> refuse(ResponseErrorCode code, String message) {
    return CompletableFuture.failedFuture(
        new ResponseErrorException(new ResponseError(code, message, null)));
  }

  /** Ends a request that is well formed but cannot be done, with words for the user. */
  static ResponseErrorException failure(String message) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, message, null));
  }

  /** The answer to a request that failed. Unlike the library's own, it holds no stack trace. */
  static ResponseError errorOf(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof ResponseErrorException refusal
        ? refusal.getResponseError()
        : new ResponseError(ResponseErrorCode.InternalError, "internal error: " + cause, null);
  }
}
