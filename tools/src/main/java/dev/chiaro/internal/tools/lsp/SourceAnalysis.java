package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.compile.Findings;
import dev.chiaro.internal.frontend.compile.ShaderCompiler;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.BaseType;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/** One version of a document, compiled: its diagnostics, and what its names mean. */
final class SourceAnalysis {
  private static final int MOST_REPAIRS = 5;

  final Text text;
  final Brackets brackets;
  final Index index;
  private final List<Problem> diagnostics;

  /** That of the text as it stands, to which the diagnostics refer. */
  private final Index unrepaired;

  /**
   * A fault such as a half-typed {@code #include} stops the compiler. It is reported, and the names
   * come from compiling again without its line.
   */
  SourceAnalysis(ProjectFolders workspace, Text text) {
    this.text = text;
    brackets = new Brackets(text.source());
    SourceFile source = text.source();
    Index found = new Index(workspace, text, source);
    Findings findings = ShaderCompiler.examine(source, workspace.options(found));
    diagnostics = findings.diagnostics();
    unrepaired = found;
    for (int repair = 0; repair < MOST_REPAIRS && !findings.complete(); repair++) {
      Span fault = found.placeInDocument(findings.diagnostics().getLast().span());
      if (fault == null) {
        break;
      }
      source = withoutLine(source, fault.start());
      found = new Index(workspace, text, source);
      findings = ShaderCompiler.examine(source, workspace.options(found));
    }
    index = found;
  }

  PublishDiagnosticsParams problems(Client client) {
    return new PublishedDiagnostics(text, unrepaired, client).of(diagnostics);
  }

  List<Problem> errors() {
    return diagnostics.stream().filter(it -> it.severity() == Problem.Severity.ERROR).toList();
  }

  /** The name in the declaration that a word means; null if it means nothing, or a built-in. */
  @Nullable Span declarationOf(int word) {
    Span written = brackets.span(word);
    Index.Use use = index.usesHere.get(written.start());
    if (use != null) {
      return use.declaration();
    }
    List<Definition> meanings = meanings(word);
    Span span = meanings.isEmpty() ? null : meanings.getFirst().span();
    // After a type, a word is declared anew, as the name of an item of metadata is.
    boolean isNew =
        span != null
            && span.start() != written.start()
            && meanings.getFirst().kind() != Kind.MACRO
            && OslType.parse(brackets.text(word - 1)) != null;
    return isNew ? null : span;
  }

  private static SourceFile withoutLine(SourceFile source, int offset) {
    int start = source.lineStart(source.lineOf(offset));
    int end = source.lineEnd(source.lineOf(offset));
    ByteString bytes = source.bytes();
    return new SourceFile(
        source.name(),
        ByteString.concat(
            bytes.substring(0, start), " ".repeat(end - start), bytes.substring(end)));
  }

  /** All that a name written here could mean: inner scopes first, and the built-ins last. */
  List<Definition> visibleAt(int offset) {
    List<Definition> visible = new ArrayList<>();
    for (Definition local : index.scoped.reversed()) {
      int start = local.place().start();
      if (local.kind() != Kind.FIELD && start <= offset && offset <= brackets.scopeEnd(start)) {
        visible.add(local);
      }
    }
    for (Definition global : index.topLevel.reversed()) {
      Span place = global.place();
      if (global.kind() != Kind.SHADER && (!index.isInDocument(place) || place.start() <= offset)) {
        visible.add(global);
      }
    }
    visible.addAll(Glossary.INTRINSICS);
    return visible;
  }

  /** What a word means: one thing, or a function's overloads with the likeliest first. */
  List<Definition> meanings(int word) {
    int offset = brackets.span(word).start();
    for (List<Definition> declared : List.of(index.scoped, index.topLevel)) {
      for (Definition definition : declared) {
        Span span = Objects.requireNonNull(definition.span());
        if (span.start() == offset && index.isInDocument(span)) {
          return List.of(definition);
        }
      }
    }
    List<Definition> named =
        (brackets.is(word - 1, ".") ? membersAfter(word - 2) : visibleAt(offset))
            .stream().filter(definition -> brackets.is(word, definition.name())).toList();
    if (named.isEmpty() || named.getFirst().kind() != Kind.FUNCTION) {
      return named.stream().limit(1).toList();
    }
    FunctionEntity called = index.calls.get(offset);
    Set<String> seen = new HashSet<>();
    return named.stream()
        .filter(overload -> overload.kind() == Kind.FUNCTION && seen.add(overload.signature()))
        .sorted(
            Comparator.comparing(
                    (Definition overload) -> called == null || !isSame(overload, called))
                .thenComparingInt(overload -> overload.members().size()))
        .toList();
  }

  private static boolean isSame(Definition overload, FunctionEntity function) {
    return overload.type().equals(function.returnType())
        && overload.members().stream()
            .filter(member -> member.kind() != Kind.REST)
            .map(Definition::type)
            .toList()
            .equals(function.parameters().stream().map(FunctionEntity.Parameter::type).toList());
  }

  /** The fields or components of the expression that ends with this token. */
  List<Definition> membersAfter(int last) {
    OslType type = typeEndingAt(last);
    if (type.isTriple()) {
      return (type.base() == BaseType.COLOR ? Stream.of("r", "g", "b") : Stream.of("x", "y", "z"))
          .map(name -> new Definition(Kind.FIELD, name, OslType.FLOAT, null))
          .toList();
    }
    return index.topLevel.stream()
        .filter(struct -> struct.kind() == Kind.STRUCT && struct.type().equals(type))
        .flatMap(struct -> struct.members().stream())
        .toList();
  }

  private OslType typeEndingAt(int last) {
    if (brackets.is(last, "]")) {
      OslType indexed = typeEndingAt(brackets.opener(last) - 1);
      return indexed.isArray() ? indexed.elementType() : OslType.VOID;
    }
    List<Definition> meanings = brackets.isWord(last) ? meanings(last) : List.of();
    return meanings.isEmpty() ? OslType.VOID : meanings.getFirst().type();
  }

  /** Where the word or the include at the offset is defined, if that is in a file. */
  List<Location> definitionAt(int offset) {
    for (Index.Inclusion inclusion : index.inclusions) {
      Span operand = inclusion.operand();
      if (index.isInDocument(operand)
          && text.source().lineOf(operand.start()) == text.source().lineOf(offset)) {
        return located(new Span(inclusion.header().source(), 0, 0));
      }
    }
    int word = brackets.wordAt(offset);
    if (word == Brackets.NONE) {
      return List.of();
    }
    boolean resolved = index.calls.containsKey(brackets.span(word).start());
    return meanings(word).stream()
        .limit(resolved ? 1 : Long.MAX_VALUE)
        .flatMap(meaning -> located(meaning.span()).stream())
        .distinct()
        .toList();
  }

  private List<Location> located(@Nullable Span span) {
    Text holder = span == null ? null : index.textOf(span);
    return span == null || holder == null ? List.of() : List.of(holder.location(span));
  }
}
