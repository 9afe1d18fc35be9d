package dev.chiaro.internal.frontend.preprocess;

/** A stream of tokens. */
public interface TokenSource {
  /** Returns the next token; after the last, an {@code END} token on every call. */
  Token next();
}
