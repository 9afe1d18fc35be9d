package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.jspecify.annotations.Nullable;

/** Hover and signature help. */
record Help(SourceAnalysis analysis, Client client) {
  private static final int MOST_OVERLOADS = 12;
  private static final int MOST_QUOTED_BYTES = 1000;

  @Nullable Hover hover(int offset) {
    int word = analysis.brackets.wordAt(offset);
    List<Definition> meanings = word == Brackets.NONE ? List.of() : analysis.meanings(word);
    if (meanings.isEmpty()) {
      return null;
    }
    Markup markup = client.hoverMarkup();
    StringJoiner parts = new StringJoiner("\n\n");
    parts.add(
        (markup.code(declaration(meanings.getFirst()))
                + "\n\n"
                + description(meanings.getFirst(), markup))
            .strip());
    if (meanings.size() > 1) {
      StringJoiner others = new StringJoiner("\n");
      meanings.stream()
          .skip(1)
          .limit(MOST_OVERLOADS)
          .forEach(other -> others.add(other.signature()));
      if (meanings.size() > MOST_OVERLOADS + 1) {
        others.add("// and " + (meanings.size() - MOST_OVERLOADS - 1) + " more");
      }
      parts.add("Other forms:").add(markup.code(others.toString()));
    }
    return new Hover(
        markup.content(parts.toString()), analysis.text.range(analysis.brackets.span(word)));
  }

  @Nullable SignatureHelp signatures(int offset) {
    for (Brackets.Call call : analysis.brackets.callsAround(offset)) {
      List<Definition> overloads =
          analysis.meanings(call.name()).stream()
              .filter(meaning -> meaning.kind() == Kind.FUNCTION || meaning.kind() == Kind.STRUCT)
              .toList();
      if (!overloads.isEmpty()) {
        int active =
            IntStream.range(0, overloads.size())
                .filter(
                    i -> parameterOf(overloads.get(i), call) < overloads.get(i).members().size())
                .findFirst()
                .orElse(0);
        return new SignatureHelp(
            overloads.stream().map(overload -> signature(overload, call)).toList(),
            active,
            parameterOf(overloads.get(active), call));
      }
    }
    return null;
  }

  private static int parameterOf(Definition overload, Brackets.Call call) {
    List<Definition> parameters = overload.members();
    boolean takesMore = !parameters.isEmpty() && parameters.getLast().kind() == Kind.REST;
    return takesMore ? Math.min(call.argument(), parameters.size() - 1) : call.argument();
  }

  private SignatureInformation signature(Definition overload, Brackets.Call call) {
    String label = overload.call();
    List<ParameterInformation> parameters = new ArrayList<>();
    int start = label.indexOf('(') + 1;
    for (Definition member : overload.members()) {
      int end = start + member.signature().length();
      ParameterInformation parameter = new ParameterInformation();
      parameter.setLabel(
          client.takesLabelOffsets()
              ? Either.forRight(Tuple.two(start, end))
              : Either.forLeft(member.signature()));
      parameters.add(parameter);
      start = end + ", ".length();
    }
    SignatureInformation signature = new SignatureInformation(label);
    Markup markup = client.signatureMarkup();
    signature.setDocumentation(markup.documentation(description(overload, markup)));
    signature.setParameters(parameters);
    if (client.takesActiveParameters()) {
      signature.setActiveParameter(parameterOf(overload, call));
    }
    return signature;
  }

  /**
   * The signature, with a struct's fields, a macro's body, or a parameter's default and metadata.
   */
  private String declaration(Definition definition) {
    Span span = definition.span();
    if (definition.kind() == Kind.STRUCT) {
      return definition.members().stream()
          .map(field -> "    " + field.signature() + ";\n")
          .collect(Collectors.joining("", definition.signature() + " {\n", "}"));
    }
    if (span != null && definition.kind() == Kind.MACRO) {
      return definition.signature()
          + quote(span, Brackets.logicalLineEnd(span.file(), span.start()));
    }
    boolean isParameter = definition.kind() == Kind.PARAMETER || definition.kind() == Kind.OUTPUT;
    if (span != null
        && isParameter
        && span.expansion() == null
        && analysis.index.isInDocument(span)) {
      String rest = quote(span, analysis.brackets.itemEnd(analysis.brackets.wordAt(span.start())));
      int equals = rest.indexOf('=');
      return definition.signature() + (equals < 0 ? "" : " " + rest.substring(equals));
    }
    return definition.signature();
  }

  /** The source between a name and an offset. */
  private static String quote(Span name, int end) {
    int limit = Math.clamp(end, name.end(), name.end() + MOST_QUOTED_BYTES);
    return name.file().text(name.end(), limit) + (limit < end ? " ..." : "");
  }

  /** A built-in's entry in the glossary, or else the comment above the declaration. */
  static String description(Definition definition, Markup markup) {
    Span span = definition.span();
    boolean isBuiltIn =
        definition.kind() != Kind.FIELD
            && (span == null || span.file().name().endsWith("stdosl.h"));
    String known = isBuiltIn ? Glossary.describe(definition.name()) : "";
    return span == null || !known.isEmpty()
        ? markup.entry(known)
        : markup.literal(commentAbove(span.outermost()));
  }

  /** Nothing for a name that follows another declaration on its line, as a parameter may. */
  private static String commentAbove(Span span) {
    SourceFile file = span.file();
    int lineStart = file.lineStart(span.line());
    if (file.text(lineStart, span.start()).indexOf('(') >= 0) {
      return "";
    }
    Deque<String> lines = new ArrayDeque<>();
    boolean inBlock = false;
    for (int end = lineStart - 1; end > 0; ) {
      int start = file.lineStart(file.lineOf(end));
      String line = file.text(start, end).strip();
      inBlock |= line.endsWith("*/") && line.indexOf("/*") <= 0;
      if (!inBlock && !line.startsWith("//")) {
        break;
      }
      inBlock &= !line.contains("/*");
      lines.push(line.replaceAll("^(//+|/\\*+|\\*+(?!/))|\\*/$", "").strip());
      end = start - 1;
    }
    return String.join("\n", lines).strip();
  }
}
