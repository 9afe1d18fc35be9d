package dev.chiaro.internal.cli.testshade;

import dev.chiaro.Needs;
import dev.chiaro.internal.frontend.lower.group.Global;
import dev.chiaro.internal.runtime.CompiledGroup;
import dev.chiaro.internal.runtime.HostRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Says what an optimised group needs of its renderer, for {@code --debug}. Scripts read these
 * lines, so their form is the reference's.
 */
final class NeedsReport {
  private final List<HostRequest> requests;
  private final StringBuilder text = new StringBuilder();

  private NeedsReport(CompiledGroup group) {
    requests = HostRequest.allOf(group.module());
  }

  static String of(CompiledGroup group) {
    NeedsReport report = new NeedsReport(group);
    report.list(Needs.Kind.TEXTURE, "textures", true, _ -> "");
    report.list(Needs.Kind.CLOSURE, "closures", true, _ -> "");
    report.globals(group.globalsNeeded());
    report.list(Needs.Kind.USER_DATA, "user data items", false, NeedsReport::type);
    report.list(
        Needs.Kind.ATTRIBUTE,
        "attributes",
        false,
        request -> " " + request.object().orElse("?") + type(request));
    return report.text.toString();
  }

  private static String type(HostRequest request) {
    return " " + request.type().orElse("?");
  }

  private void list(
      Needs.Kind kind, String plural, boolean evenIfNone, Function<HostRequest, String> details) {
    List<HostRequest> all = requests.stream().filter(request -> request.kind() == kind).toList();
    List<HostRequest> named = all.stream().filter(request -> request.name().isPresent()).toList();
    if (evenIfNone || !all.isEmpty()) {
      text.append("Need ").append(named.size()).append(' ').append(plural).append(":\n");
    }
    for (HostRequest request : named) {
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
