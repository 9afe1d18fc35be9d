package dev.chiaro.internal.capi;

import dev.chiaro.internal.capi.boundary.CSource;
import dev.chiaro.internal.capi.plan.ProgramPlan;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.runtime.closure.ClosureArena;
import dev.chiaro.internal.runtime.closure.ClosureCatalog;
import dev.chiaro.internal.x86.Program;
import dev.chiaro.internal.x86.select.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes {@code boundary.h} and {@code boundary.c} to a folder, for the build of libchiaro. */
public final class Generator {
  private static final Set<Class<?>> PRIVATE =
      Set.of(PrivateCalls.class, ProgramPlan.class, HostedProgram.class, HostedContext.class);

  private Generator() {}

  public static void main(String[] args) throws IOException {
    Map<String, Integer> constants = new TreeMap<>();
    constants.put("AT_SERVE", Workspace.SERVE);
    constants.put("AT_RECORDS", Workspace.RECORDS);
    constants.put("AT_WINDOW", Workspace.WINDOW);
    constants.put("AT_CANCELLED", Workspace.CANCELLED);
    constants.put("AT_LANES", Workspace.LANES);
    constants.put("HEADER_BYTES", Workspace.MEMOS);
    constants.put("RUN_CANCELLED", Program.CANCELLED);
    constants.put("RECORDS_TOP", RecordService.TOP);
    constants.put("FIRST_RECORD", ClosureArena.FIRST);
    constants.put("RECORD_KINDS", RecordService.header(1, 0));
    constants.put("RECORD_SUM", ClosureCatalog.SUM);
    constants.put("RECORD_PRODUCT", ClosureCatalog.PRODUCT);
    constants.put("MOST_PARTS", ClosureArena.MOST_PARTS);
    constants.put("DEEPEST", ClosureArena.DEEPEST);
    Path folder = Files.createDirectories(Path.of(args[0]));
    Files.writeString(folder.resolve("boundary.h"), source().header(constants));
    Files.writeString(folder.resolve("boundary.c"), source().body());
  }

  private static CSource source() {
    return new CSource(Bridge.FUNCTIONS, type -> PRIVATE.contains(type.getNestHost()));
  }
}
