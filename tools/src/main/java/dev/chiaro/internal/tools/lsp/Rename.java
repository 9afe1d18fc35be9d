package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.SourceFile;
import dev.chiaro.internal.tools.lsp.References.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * Gives a declaration a new name. It tries the edits first, and refuses them if they bring an error
 * or change what any name means.
 */
record Rename(ProjectFolders workspace, SourceAnalysis analysis, Target target) {
  /** Begins to rename the word at an offset, or refuses. */
  static Rename at(ProjectFolders workspace, SourceAnalysis analysis, int offset) {
    int word = analysis.brackets.wordAt(offset);
    Target target = word == Brackets.NONE ? null : Target.at(analysis, word);
    if (target == null) {
      throw Gate.failure("only a name that your own files declare can be renamed");
    }
    return new Rename(workspace, analysis, target);
  }

  WorkspaceEdit to(String name) {
    if (!name.matches("[A-Za-z_][A-Za-z0-9_]*") || Completions.KEYWORDS.contains(name)) {
      throw Gate.failure("'" + name + "' cannot be a name");
    }
    List<SourceAnalysis> files = workspace.mayUse(analysis, target, List.of(target.name(), name));
    References found = new References(target, files);
    if (!found.offsets().getOrDefault(target.uri(), new TreeSet<>()).contains(target.offset())) {
      throw Gate.failure("'" + target.name() + "' is put together by a macro");
    }
    verify(files, found, name);
    Map<String, List<TextEdit>> edits = new TreeMap<>();
    for (Location place : found.locations(true)) {
      edits
          .computeIfAbsent(place.getUri(), _ -> new ArrayList<>())
          .add(new TextEdit(place.getRange(), name));
    }
    return new WorkspaceEdit(edits);
  }

  private void verify(List<SourceAnalysis> files, References found, String name) {
    ProjectFolders trial = workspace.copy();
    files.forEach(file -> trial.put(file.text));
    int growth = name.length() - target.name().length();
    SortedMap<String, SortedSet<Integer>> expected = new TreeMap<>();
    found
        .offsets()
        .forEach(
            (uri, starts) -> {
              trial.put(renamed(found.text(uri), starts, name));
              SortedSet<Integer> moved = new TreeSet<>();
              starts.forEach(start -> moved.add(start + growth * moved.size()));
              expected.put(uri, moved);
            });
    List<SourceAnalysis> after = new ArrayList<>();
    for (SourceAnalysis before : files) {
      after.add(Objects.requireNonNull(trial.analysis(before.text.uri())));
      List<Problem> errors = after.getLast().errors();
      if (errors.size() > before.errors().size()) {
        throw Gate.failure(
            "the new name would bring an error: "
                + errors.getLast().render().lines().findFirst().orElse(""));
      }
    }
    int earlier =
        Objects.requireNonNull(found.offsets().get(target.uri())).headSet(target.offset()).size();
    Target moved =
        new Target(
            name,
            target.uri(),
            target.offset() + growth * earlier,
            target.isMacro(),
            target.isLocal());
    if (!new References(moved, after).offsets().equals(expected)) {
      throw Gate.failure("'" + name + "' is in use, and some names would change their meaning");
    }
  }

  private Text renamed(Text text, SortedSet<Integer> starts, String name) {
    ByteString old = text.source().bytes();
    ByteString.Builder bytes = new ByteString.Builder();
    int copied = 0;
    for (int start : starts) {
      bytes.append(old.substring(copied, start)).append(name);
      copied = start + target.name().length();
    }
    bytes.append(old.substring(copied));
    return new Text(text.uri(), new SourceFile(text.source().name(), bytes.build()));
  }
}
