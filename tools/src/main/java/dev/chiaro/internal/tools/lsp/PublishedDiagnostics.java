package dev.chiaro.internal.tools.lsp;

import dev.chiaro.internal.frontend.diag.Problem;
import dev.chiaro.internal.frontend.diag.Span;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Turns the compiler's diagnostics into the protocol's. One in a header shows at its include. */
record PublishedDiagnostics(Text document, Index index, Client client) {
  PublishDiagnosticsParams of(List<Problem> diagnostics) {
    return new PublishDiagnosticsParams(
        document.uri(), diagnostics.stream().map(this::convert).toList());
  }

  private org.eclipse.lsp4j.Diagnostic convert(Problem diagnostic) {
    Span span = diagnostic.span();
    Span place = index.placeInDocument(span);
    StringBuilder message = new StringBuilder(diagnostic.message());
    List<Problem.Note> notes = new ArrayList<>(diagnostic.notes());
    if (span != null && !index.isInDocument(span.outermost())) {
      message.insert(0, span.outermost() + ": ");
      notes.addFirst(new Problem.Note(span.outermost(), "in the included file"));
    }
    if (span != null && span.expansion() != null) {
      notes.add(new Problem.Note(span, "in macro '" + span.expansion().macro() + "'"));
    }
    if (!diagnostic.label().isEmpty()) {
      message.append("; ").append(diagnostic.label());
    }
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Problem.Note note : notes) {
      Span where = note.span();
      Text text = where == null ? null : index.textOf(where);
      if (where != null && text != null && client.takesRelatedInformation()) {
        related.add(new DiagnosticRelatedInformation(text.location(where), note.message()));
      } else {
        message.append('\n').append(text == null ? "" : where + ": ").append(note.message());
      }
    }
    org.eclipse.lsp4j.Diagnostic converted =
        new org.eclipse.lsp4j.Diagnostic(
            place == null ? document.range(0, 0) : document.range(place),
            message.toString(),
            diagnostic.severity() == Problem.Severity.ERROR
                ? DiagnosticSeverity.Error
                : DiagnosticSeverity.Warning,
            "chiaro");
    converted.setRelatedInformation(related.isEmpty() ? null : related);
    return converted;
  }
}
