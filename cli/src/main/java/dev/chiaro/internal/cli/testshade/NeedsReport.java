package dev.chiaro.internal.cli.testshade;

import dev.chiaro.DataType;
import dev.chiaro.Global;
import dev.chiaro.Needs;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Says what an optimised group needs of its renderer, for {@code --debug}. Scripts read these
 * lines, so their form is the reference's.
 */
final class NeedsReport {
  private final Needs needs;
  private final StringBuilder text = new StringBuilder();

  private NeedsReport(Needs needs) {
    this.needs = needs;
  }

  static String of(Needs needs) {
    NeedsReport report = new NeedsReport(needs);
    report.list(Needs.Kind.TEXTURE, "textures", true, _ -> "");
    report.list(Needs.Kind.CLOSURE, "closures", true, _ -> "");
    report.globals(needs.globals());
    report.list(Needs.Kind.USER_DATA, "user data items", false, NeedsReport::type);
    report.list(
        Needs.Kind.ATTRIBUTE,
        "attributes",
        false,
        request -> " " + request.object().orElse("?") + type(request));
    return report.text.toString();
  }

  private static String type(Needs.Lookup request) {
    return " " + request.type().map(DataType::toString).orElse("?");
  }

  private void list(
      Needs.Kind kind, String plural, boolean evenIfNone, Function<Needs.Lookup, String> details) {
    List<Needs.Lookup> all = needs.lookups(kind);
    List<Needs.Lookup> named = all.stream().filter(request -> request.name().isPresent()).toList();
    if (evenIfNone || !all.isEmpty()) {
      text.append("Need ").append(named.size()).append(' ').append(plural).append(":\n");
    }
    for (Needs.Lookup request : named) {
      text.append("    ")
          .append(request.name().orElseThrow())
          .append(details.apply(request))
          .append('\n');
    }
    if (named.size() < all.size()) {
      text.append("    and unknown ").append(plural).append('\n');
    }
  }

  private void globals(Set<Global> globals) {
    text.append("Need ").append(globals.size()).append(" globals: ");
    globals.forEach(global -> text.append(' ').append(global.oslName()));
    text.append('\n');
  }
}
