package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.check.FunctionEntity;
import dev.chiaro.internal.frontend.check.VariableEntity;
import dev.chiaro.internal.frontend.compile.CompileListener;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.frontend.oso.OslType;
import dev.chiaro.internal.frontend.preprocess.Header;
import dev.chiaro.internal.frontend.preprocess.Token;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one compilation of a document declared, included and called. */
final class Index implements CompileListener {
  /** An {@code #include} that was obeyed. */
  record Inclusion(Span operand, Header header) {}

  /** A name of a variable or a function as the compiler took it. A built-in has no declaration. */
  record Use(Span name, @Nullable Span declaration) {}

  /** Functions, structs, macros and the shader, from all files, in the order of the text. */
  final List<Definition> topLevel = new ArrayList<>();

  /** What is declared inside brackets in the document itself. */
  final List<Definition> scoped = new ArrayList<>();

  final List<Inclusion> inclusions = new ArrayList<>();

  /** The overload that each call in the document means, by the offset of its name. */
  final Map<Integer, FunctionEntity> calls = new HashMap<>();

  /** Those of all the user's files. */
  final List<Use> uses = new ArrayList<>();

  /** Those of the document itself, by their offsets. */
  final Map<Integer, Use> usesHere = new HashMap<>();

  private final ProjectFolders workspace;
  private final Text document;

  /** By the identity of the text, which survives a {@code #line} that renames its file. */
  private final IdentityHashMap<ByteString, Text> texts = new IdentityHashMap<>();

  private List<Definition> members = new ArrayList<>();

  /** {@code compiled} is the document's source, or a repaired one with the same offsets. */
  Index(ProjectFolders workspace, Text document, SourceFile compiled) {
    this.workspace = workspace;
    this.document = document;
    texts.put(compiled.bytes(), document);
  }

  /** The text that holds the span; null for a standard header, which is no file. */
  @Nullable Text textOf(Span span) {
    return texts.get(span.file().bytes());
  }

  /** The document, and the user's headers that it includes. */
  List<Text> texts() {
    return List.copyOf(texts.values());
  }

  boolean isInDocument(Span span) {
    return document.equals(textOf(span));
  }

  /** The span outside any macro, or the include that leads to it; null if there is neither. */
  @Nullable Span placeInDocument(@Nullable Span span) {
    Span place = span == null ? null : span.outermost();
    // A header is first included after the one that includes it, so the way leads backwards.
    for (int limit = inclusions.size(); place != null && !isInDocument(place); ) {
      ByteString text = place.file().bytes();
      int first = 0;
      while (first < limit && !inclusions.get(first).header().source().bytes().equals(text)) {
        first++;
      }
      place = first < limit ? inclusions.get(first).operand() : null;
      limit = first;
    }
    return place;
  }

  @Override
  public SourceFile read(Path path) {
    Text open = workspace.openAt(path);
    Text text =
        open != null
            ? new Text(open.uri(), open.source().renumbered(path.toString(), 0))
            : new Text(ProjectFolders.uriOf(path), CompileListener.super.read(path));
    texts.putIfAbsent(text.source().bytes(), text);
    return text.source();
  }

  @Override
  public void included(Span operand, Header header) {
    inclusions.add(new Inclusion(operand.outermost(), header));
  }

  @Override
  public void macroDefined(Token name) {
    topLevel.add(new Definition(Kind.MACRO, name.text(), OslType.VOID, name.span()));
  }

  @Override
  public void macroUndefined(Token name) {
    if (!isInDocument(name.span())) {
      topLevel.removeIf(known -> known.kind() == Kind.MACRO && name.is(known.name()));
    }
  }

  @Override
  public void declared(Role role, OslType type, Token name) {
    Definition definition = new Definition(kindOf(role), name.text(), type, name.span());
    switch (role) {
      case SHADER, STRUCT, FUNCTION, LOCAL_FUNCTION -> members = definition.members();
      case FIELD, PARAMETER, OUTPUT_PARAMETER -> members.add(definition);
      case VARIABLE -> {}
    }
    if (role == Role.SHADER || role == Role.STRUCT || role == Role.FUNCTION) {
      topLevel.add(definition);
    } else if (isInDocument(definition.place())) {
      scoped.add(definition);
    }
  }

  private static Kind kindOf(Role role) {
    return switch (role) {
      case SHADER -> Kind.SHADER;
      case STRUCT -> Kind.STRUCT;
      case FIELD -> Kind.FIELD;
      case FUNCTION, LOCAL_FUNCTION -> Kind.FUNCTION;
      case PARAMETER -> Kind.PARAMETER;
      case OUTPUT_PARAMETER -> Kind.OUTPUT;
      case VARIABLE -> Kind.VARIABLE;
    };
  }

  @Override
  public void resolved(Span call, FunctionEntity function) {
    if (isInDocument(call)) {
      calls.put(call.start(), function);
    }
    add(new Use(call, function.span()));
  }

  @Override
  public void resolved(Span name, VariableEntity variable) {
    add(new Use(name, variable.span()));
  }

  private void add(Use use) {
    if (textOf(use.name) != null) {
      uses.add(use);
    }
    if (isInDocument(use.name)) {
      // An overloaded operator's call starts where its left operand does, and is heard of later.
      usesHere.putIfAbsent(use.name.start(), use);
    }
  }
}
