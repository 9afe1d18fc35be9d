package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.Extern;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.Service;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.x86.select.ServiceSite;
import dev.chiaro.internal.x86.select.Workspace;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Java services behind the sites of one program, in one workspace. */
public final class Sites {
  private final Workspace layout;
  private final Linker linker;
  private final ByteBuffer memory;
  private final Map<Extern, Service> services = new HashMap<>();

  /** By site, and made when it first calls. */
  private final @Nullable SiteServer[] servers;

  private @Nullable RecordService records;

  /** The buffers that the workspace points to, which must stay reachable. */
  private @Nullable IntBuffer recordCells;

  private @Nullable ByteBuffer window;

  public Sites(Workspace layout, Linker linker, ByteBuffer memory) {
    this.layout = layout;
    this.linker = linker;
    this.memory = memory;
    servers = new SiteServer[layout.sites().size()];
    for (ServiceSite site : layout.sites()) {
      Extern extern = site.call().extern();
      if (RecordService.isAppend(extern)) {
        records = (RecordService) service(extern);
      } else if (WindowService.isRead(extern) && window == null) {
        window =
            ((WindowService) service(extern))
                .window(
                    () ->
                        Pages.writable(WindowService.BYTES + Integer.BYTES)
                            .asByteBuffer()
                            .order(ByteOrder.nativeOrder()));
        memory.putLong(Workspace.WINDOW, addressOf(window));
      }
    }
  }

  public static long addressOf(Buffer buffer) {
    return MemorySegment.ofBuffer(buffer).address();
  }

  private Service service(Extern extern) {
    return services.computeIfAbsent(extern, linker::link);
  }

  /** Answers the call at which the program waits. */
  public void serve(int number) {
    ServiceSite site = layout.sites().get(number);
    if (RecordService.isAppend(site.call().extern())) {
      showRecords(site.call().arguments().size() * site.lanes());
      return;
    }
    SiteServer server = servers[number];
    if (server == null) {
      server = new SiteServer(site, service(site.call().extern()), memory.asIntBuffer());
      servers[number] = server;
    }
    server.serve();
    // The service may have added records too.
    showRecords(0);
  }

  @SuppressWarnings("ReferenceEquality") // A buffer that has grown is another object.
  void showRecords(int room) {
    IntBuffer cells = records == null ? null : records.reserve(room);
    if (cells != null && cells != recordCells) {
      recordCells = cells;
      memory.putLong(Workspace.RECORDS, addressOf(cells));
    }
  }
}
