package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.Span;
import dev.chiaro.internal.tools.lsp.Definition.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Location;
import org.jspecify.annotations.Nullable;

/**
 * The places that name one declaration. The compiler gives the uses of variables and functions,
 * also inside macros. The brackets give the rest, and whatever the compiler has skipped.
 */
final class References {
  /**
   * A declaration, the same in each file that includes it.
   *
   * @param offset that of its name in the file
   * @param isLocal whether no other file can use it
   */
  record Target(String name, String uri, int offset, boolean isMacro, boolean isLocal) {
    /** Null if the word means nothing, or what no file of the user's declares. */
    static @Nullable Target at(SourceAnalysis analysis, int word) {
      Span span = analysis.declarationOf(word);
      Text holder = span == null ? null : analysis.index.textOf(span);
      if (span == null || holder == null) {
        return null;
      }
      Predicate<Definition> isIt =
          known -> known.span() != null && isSame(known.span(), span, analysis.index);
      return new Target(
          analysis.brackets.text(word),
          holder.uri(),
          span.start(),
          analysis.index.topLevel.stream().anyMatch(isIt.and(it -> it.kind() == Kind.MACRO)),
          analysis.index.scoped.stream().anyMatch(isIt.and(it -> it.kind() != Kind.FIELD)));
    }

    private static boolean isSame(Span one, Span other, Index index) {
      return one.start() == other.start() && Objects.equals(index.textOf(one), index.textOf(other));
    }

    boolean isAt(@Nullable Span span, Index index) {
      Text holder = span == null || span.start() != offset ? null : index.textOf(span);
      return holder != null && holder.uri().equals(uri);
    }
  }

  private final Target target;
  private final Map<String, Text> texts = new HashMap<>();
  private final SortedMap<String, SortedSet<Integer>> offsets = new TreeMap<>();

  /** Searches these files, and the headers that they include. */
  References(Target target, List<SourceAnalysis> files) {
    this.target = target;
    files.forEach(target.isMacro ? this::searchMacro : this::search);
  }

  /** For a name that no file declares, such as a built-in's: its like in the one document. */
  static List<Location> ofUndeclared(SourceAnalysis analysis, int word) {
    Brackets brackets = analysis.brackets;
    return brackets
        .words(brackets.text(word))
        .filter(other -> !analysis.meanings(other).isEmpty() && Target.at(analysis, other) == null)
        .mapToObj(other -> analysis.text.location(brackets.span(other)))
        .toList();
  }

  private void search(SourceAnalysis analysis) {
    for (Index.Use use : analysis.index.uses) {
      if (target.isAt(use.declaration(), analysis.index)) {
        add(analysis.index.textOf(use.name()), use.name().start());
      }
    }
    analysis
        .brackets
        .words(target.name)
        .filter(word -> target.isAt(analysis.declarationOf(word), analysis.index))
        .forEach(word -> add(analysis.text, analysis.brackets.span(word).start()));
  }

  /** A macro takes each word of its spelling, in any branch and any header. */
  private void searchMacro(SourceAnalysis analysis) {
    Index index = analysis.index;
    if (index.topLevel.stream().anyMatch(known -> target.isAt(known.span(), index))) {
      for (Text text : index.texts()) {
        Brackets brackets = new Brackets(text.source());
        brackets.words(target.name).forEach(word -> add(text, brackets.span(word).start()));
      }
    }
  }

  /** Leaves out a name that a macro has pasted together, and an operator that calls a function. */
  private void add(@Nullable Text text, int offset) {
    int end = offset + target.name.length();
    if (text != null
        && end <= text.source().bytes().length()
        && text.source().text(offset, end).equals(target.name)) {
      texts.putIfAbsent(text.uri(), text);
      offsets.computeIfAbsent(text.uri(), _ -> new TreeSet<>()).add(offset);
    }
  }

  /** Where the name starts, by the URI of each file that has it. */
  SortedMap<String, SortedSet<Integer>> offsets() {
    return offsets;
  }

  Text text(String uri) {
    return Objects.requireNonNull(texts.get(uri));
  }

  List<Location> locations(boolean withDeclaration) {
    List<Location> locations = new ArrayList<>();
    offsets.forEach(
        (uri, starts) -> {
          for (int start : starts) {
            if (withDeclaration || start != target.offset || !uri.equals(target.uri)) {
              locations.add(
                  new Location(uri, text(uri).range(start, start + target.name.length())));
            }
          }
        });
    return locations;
  }
}
