package dev.chiaro.internal.tools.lsp;

import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The form of the text that an editor shows as help. */
enum Markup {
  PLAIN,
  MARKDOWN;

  /** In Markdown, a fenced block that no backticks in the code can end. */
  String code(String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += "`";
    }
    return this == PLAIN ? code : fence + "osl\n" + code + "\n" + fence;
  }

  /** A user's words, which must not be taken for markup. */
  String literal(String text) {
    return this == PLAIN ? text : text.replaceAll("[\\\\`*_\\[\\]<>#&!~|]", "\\\\$0");
  }

  /** An entry of the glossary, whose only markup is backticks. */
  String entry(String markdown) {
    return this == PLAIN ? markdown.replace("`", "") : markdown;
  }

  MarkupContent content(String text) {
    return new MarkupContent(this == PLAIN ? MarkupKind.PLAINTEXT : MarkupKind.MARKDOWN, text);
  }

  /** An editor that names no format may know only bare strings. */
  Either<String, MarkupContent> documentation(String text) {
    return this == PLAIN ? Either.forLeft(text) : Either.forRight(content(text));
  }
}
