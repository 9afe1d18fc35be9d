package dev.chiaro.internal.capi;

import dev.chiaro.Report;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.capi.PrivateCalls.Line;
import dev.chiaro.internal.capi.PrivateCalls.Printed;
import dev.chiaro.internal.capi.Structs.ReportKind;
import dev.chiaro.internal.capi.boundary.HostMemory;
import dev.chiaro.internal.ir.Strings;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.lowering.service.ServiceOp;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.runtime.service.HostPoints;
import dev.chiaro.internal.runtime.service.Journal;
import dev.chiaro.internal.runtime.service.ThreadServices;
import dev.chiaro.internal.x86.run.Sites;
import dev.chiaro.internal.x86.select.Workspace;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The Java services of a {@code chiaro_context}, which has none until a shader calls one. */
public final class HostedContext {
  private record Linked(long workspace, ByteBuffer memory, Sites sites) {}

  private final HostedSystem system;
  private final ThreadServices services;
  private final RecordService records;
  private final Map<HostedProgram, Linked> programs = new WeakHashMap<>();

  HostedContext(HostedSystem system) {
    this.system = system;
    services =
        new ThreadServices(
            Internals.get().services(system.api), new HostPoints(system.renderer, _ -> 0));
    services.journal().limitWarnings(Internals.get().options(system.api).maxWarnings());
    records = services.closures().appender(1);
  }

  void serve(HostedProgram program, long workspace, int site) {
    Linked linked = programs.get(program);
    if (linked == null || linked.workspace != workspace) {
      ByteBuffer memory = HostMemory.buffer(workspace, program.layout.end());
      ClosureCatalog.View closures = program.compiled().closures();
      linked =
          new Linked(
              workspace,
              memory,
              new Sites(program.layout, extern -> services.link(extern, closures), memory));
      programs.put(program, linked);
    }
    try {
      if (site >= 0) {
        linked.sites.serve(site);
      }
    } finally {
      // C reads the closures' records, whichever service has made or moved them.
      linked.memory.putLong(Workspace.RECORDS, Sites.addressOf(records.reserve(0)));
    }
  }

  /** Reports that the host does not know the space whose name has this id. */
  void lackSpace(int lane, int space) {
    services
        .journal()
        .add(
            lane,
            Report.Kind.ERROR,
            ByteString.of(ServiceOp.UNKNOWN_SPACE.replace("%s", Strings.get(space).toString())));
  }

  /**
   * Takes what was printed.
   *
   * @param isOver whether the points are done with, so that their messages and strings can go
   */
  Printed finish(boolean isOver) {
    List<Line> lines = new ArrayList<>();
    for (Journal.Entry entry : services.journal().drain()) {
      if (entry.kind() == Report.Kind.PRINT) {
        lines.add(new Line(entry.point(), ReportKind.REPORT_PRINT, entry.text()));
        continue;
      }
      for (Report report : system.screen(Internals.get().report(entry))) {
        lines.add(
            new Line(
                report.point(),
                report.kind() == Report.Kind.WARNING
                    ? ReportKind.REPORT_WARNING
                    : ReportKind.REPORT_ERROR,
                ByteString.of(report.bytes())));
      }
    }
    if (isOver) {
      services.beginBatch(0, false);
    }
    return new Printed(services.strings().epoch(), lines);
  }

  /** C may remember the answer until the epoch ends, so the context borrows the id. */
  ByteString text(int id) {
    ByteString text = Strings.get(id);
    var _ = intern(text);
    return text;
  }

  int intern(ByteString text) {
    return services.strings().intern(text);
  }
}
