package dev.chiaro.internal.tools.lsp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/** What may be written at the cursor. The editor narrows the list by what has been typed. */
record Completions(SourceAnalysis analysis, Client client) {
  static final List<String> KEYWORDS =
      List.of(
          ("and break closure color continue displacement do else float for if int matrix normal"
                  + " not or output point return shader string struct surface vector void volume"
                  + " while")
              .split(" ", -1));

  List<CompletionItem> at(int offset) {
    Brackets brackets = analysis.brackets;
    if (!brackets.isCode(offset)) {
      return List.of();
    }
    int previous = brackets.before(offset);
    if (brackets.isWord(previous) && brackets.span(previous).end() >= offset) {
      previous--;
    }
    boolean isMember = brackets.is(previous, ".");
    Map<String, CompletionItem> items = new LinkedHashMap<>();
    for (Definition definition :
        isMember ? analysis.membersAfter(previous - 1) : analysis.visibleAt(offset)) {
      if (!definition.name().startsWith("__operator__")) {
        items.computeIfAbsent(definition.name(), _ -> item(definition));
      }
    }
    for (String keyword : isMember ? List.<String>of() : KEYWORDS) {
      CompletionItem item = new CompletionItem(keyword);
      item.setKind(CompletionItemKind.Keyword);
      items.put(keyword, item);
    }
    return List.copyOf(items.values());
  }

  private CompletionItem item(Definition definition) {
    CompletionItem item = new CompletionItem(definition.name());
    item.setKind(
        switch (definition.kind()) {
          case FUNCTION, SHADER -> CompletionItemKind.Function;
          case STRUCT -> client.known(CompletionItemKind.Struct, CompletionItemKind.Class);
          case FIELD -> CompletionItemKind.Field;
          case MACRO -> client.known(CompletionItemKind.Constant, CompletionItemKind.Value);
          case PARAMETER, OUTPUT, REST, VARIABLE -> CompletionItemKind.Variable;
        });
    item.setDetail(definition.signature());
    item.setSortText(
        (item.getKind() == CompletionItemKind.Variable ? "0" : "1") + definition.name());
    String description = Help.description(definition, client.completionMarkup());
    if (!description.isEmpty()) {
      item.setDocumentation(client.completionMarkup().documentation(description));
    }
    return item;
  }
}
