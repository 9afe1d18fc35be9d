package dev.chiaro.internal.x86.run;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.exec.BlockService;
import dev.chiaro.internal.ir.exec.CancelFlag;
import dev.chiaro.internal.ir.exec.Columns;
import dev.chiaro.internal.ir.exec.Executor;
import dev.chiaro.internal.ir.exec.Linker;
import dev.chiaro.internal.ir.exec.ThreadMemory;
import dev.chiaro.internal.x86.Program;
import dev.chiaro.internal.x86.select.ServiceSite;
import dev.chiaro.internal.x86.select.Workspace;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's workspace for a program. The code never calls into the JVM: it pauses, the service
 * runs as an ordinary Java call, and the code is resumed. So an exception needs no care, and simply
 * leaves the program paused for good.
 */
final class MachineExecutor implements Executor, CancelFlag.Watcher {

  private final LoadedProgram program;
  private final CancelFlag cancellation;
  private final ByteBuffer memory;
  private final long address;
  private final Columns columns;
  private final Sites sites;

  /** Those of a kernel, which the workspace points to. */
  private @Nullable BlockService blocks;

  MachineExecutor(
      LoadedProgram program, Linker linker, CancelFlag cancellation, ThreadMemory shared) {
    this.program = program;
    this.cancellation = cancellation;
    Workspace layout = program.layout;
    memory = shared.block(program.workspaceBytes);
    address = Sites.addressOf(memory);

    columns = new Columns(layout.hostRoots, this::column);
    sites = new Sites(layout, linker, memory);
    for (ServiceSite site : layout.sites()) {
      if (blocks == null && site.call().extern().accessesBlock()) {
        blocks = (BlockService) linker.link(site.call().extern());
      }
    }
    cancellation.watch(this);
  }

  private Buffer column(Root root, int cell, boolean holdsFloats) {
    Workspace layout = program.layout;
    int points = root.space() == Space.UNIFORM ? 1 : layout.capacity;
    ByteBuffer bytes =
        memory
            .slice(layout.offset(root) + cell * layout.cellBytes(root), Integer.BYTES * points)
            .order(ByteOrder.nativeOrder());
    return holdsFloats ? bytes.asFloatBuffer() : bytes.asIntBuffer();
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public void cancelled() {
    memory.putInt(Workspace.CANCELLED, 1);
  }

  @Override
  public void run(int count) {
    if (Objects.checkIndex(count, program.capacity() + 1) == 0) {
      return;
    }
    try {
      memory.putLong(Workspace.SERVE, program.pause.address());
      sites.showRecords(0);
      if (blocks != null) {
        showBlocks(blocks);
      }
      int status = (int) NativeCalls.call(program.start, address, count, 0);
      while (status > Program.DONE) {
        sites.serve(status - 1);
        status = (int) NativeCalls.call(program.resume, address, 0, 0);
      }
      if (status == Program.CANCELLED) {
        cancellation.check();
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private void showBlocks(BlockService service) {
    int at = program.layout.blocks;
    memory.putLong(at + Workspace.SHARED_BLOCK, service.shared().address());
    memory.putLong(at + Workspace.OWN_BLOCK, service.own().address());
    memory.putInt(at + Workspace.SHARED_LAST, BlockService.lastWord(service.shared()));
    memory.putInt(at + Workspace.OWN_LAST, BlockService.lastWord(service.own()));
  }
}
