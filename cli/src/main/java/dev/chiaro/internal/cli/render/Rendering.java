package dev.chiaro.internal.cli.render;

import dev.chiaro.Report;
import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.runtime.FileAccess;
import dev.chiaro.internal.runtime.JournalPrinter;
import dev.chiaro.internal.runtime.group.GroupWriter;
import dev.chiaro.internal.runtime.service.Journal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Joins the renderer, which knows only the public API, to the commands' own parts. */
public final class Rendering {
  private Rendering() {}

  /** Begins the path tracer's shading system, with a command's rules for files. */
  public static ShadingSystem.Builder newSystem(FileAccess files) {
    ShadingSystem.Builder setup = Renderer.newSystem().onFile(files.listener());
    files.writable().forEach(setup::allowWrites);
    return setup;
  }

  /** Prints the reports of all threads through one printer, so that an error shows only once. */
  public static void print(Report report, JournalPrinter printer) {
    synchronized (printer) {
      printer.print(entryOf(report));
    }
  }

  public static Journal.Entry entryOf(Report report) {
    return new Journal.Entry(
        report.point(),
        report.kind(),
        ByteStrings.encode(report.file()),
        ByteStrings.encode(report.text()));
  }

  /** Begins the group that the commands' own loader has made. */
  public static ShaderGroup.Builder adopt(GroupSpec group, ShadingSystem system) {
    Map<String, Master> masters = new HashMap<>();
    for (Layer layer : group.layers()) {
      Master master = layer.master();
      Master known = masters.putIfAbsent(master.name(), master);
      if (known == null) {
        byte[] oso = OsoWriter.write(master, "").getBytes(StandardCharsets.ISO_8859_1);
        system.register(Shader.fromOso(master.name() + ".oso", oso));
      } else if (!known.equals(master)) {
        throw new DiagnosticException(
            "two shaders of the group are called '" + master.name() + "'; rename one to render it");
      }
    }
    return system
        .newGroup(ByteStrings.decode(group.name()))
        .parse(ByteStrings.decode(GroupWriter.write(group)));
  }
}
