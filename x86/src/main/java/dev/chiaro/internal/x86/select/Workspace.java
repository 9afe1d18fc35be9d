package dev.chiaro.internal.x86.select;

import dev.chiaro.internal.ir.Instruction;
import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.IrValue;
import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.ir.Type;
import dev.chiaro.internal.ir.build.Invocations;
import dev.chiaro.internal.ir.exec.RecordService;
import dev.chiaro.internal.ir.exec.WindowService;
import dev.chiaro.internal.x86.allocate.Temp;
import dev.chiaro.internal.x86.encode.InstructionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Where things lie in the block of memory that one thread runs a program on. It starts with a
 * header that the host fills. Then come the roots, the places where services are handed their
 * arguments, and last the frames of the functions.
 */
public final class Workspace {
  /**
   * The host's {@code int serve(void *workspace, int site)}. Any result but 0 pauses the program,
   * and is what its entry returns.
   */
  public static final int SERVE = 0;

  /** Pointers to the memory of the {@link RecordService} and of the {@link WindowService}. */
  public static final int RECORDS = 8;

  public static final int WINDOW = 16;

  /** A word that any thread may set to stop all loops. */
  public static final int CANCELLED = 24;

  /** For a service: the lanes that call it, one bit each, and four times the point of lane 0. */
  public static final int LANES = 28;

  public static final int POINT = 32;

  /** The program's own: four times the count of points, the stack, and where a pause goes on. */
  public static final int END = 36;

  public static final int STACK = 40;
  public static final int RESUME = 48;

  private static final int CACHE_LINE = 64;

  /** The first of the words that say whether a site's last answer still holds. */
  public static final int MEMOS = CACHE_LINE;

  private static final int MOST_REMEMBERED_ARGUMENTS = 32;

  /** The roots as the host knows them, from before the module was widened or trimmed. */
  public final List<Root> hostRoots;

  public final InstructionSet instructions;
  public final int lanes;
  public final int capacity;

  /** The bytes from one column to the next. They differ from a page, to share no cache set. */
  public final int columnBytes;

  /**
   * Where a kernel's blocks are described, or 0 if it has none. The offsets below count from here.
   */
  public final int blocks;

  /** Pointers to the two blocks, and to the own block as seen from the point of lane 0. */
  public static final int SHARED_BLOCK = 0;

  public static final int OWN_BLOCK = 8;
  public static final int OWN_COLUMNS = 16;

  /** The index of each block's last word. */
  public static final int SHARED_LAST = 24;

  public static final int OWN_LAST = 28;

  /** A column that nothing reads. The idle lanes of a scatter write there. */
  final int sink;

  /** Room for two vectors, for an instruction that goes lane by lane. */
  final int staging;

  private final Map<Root, Integer> offsets = new HashMap<>();
  private final List<ServiceSite> sites = new ArrayList<>();
  private final IdentityHashMap<Instruction.Invoke, ServiceSite> sitesByCall =
      new IdentityHashMap<>();
  private int memos;
  private int end;

  /** For a module that shades {@code lanes} points at once, and {@code capacity} in one run. */
  public Workspace(
      IrModule module, List<Root> hostRoots, InstructionSet instructions, int lanes, int capacity) {
    this.instructions = instructions;
    this.hostRoots = hostRoots;
    this.lanes = lanes;
    this.capacity = capacity;
    columnBytes = Integer.BYTES * capacity + (capacity >= 4 * CACHE_LINE ? CACHE_LINE : 0);
    List<Instruction.Invoke> calls = Invocations.in(module);
    int widest = 0;
    int remembered = 0;
    boolean hasBlocks = false;
    for (Instruction.Invoke call : calls) {
      widest = Math.max(widest, call.arguments().size() + call.results().size());
      remembered += isRemembered(call) ? 1 : 0;
      hasBlocks |= call.extern().accessesBlock();
    }
    end = MEMOS;
    var _ = take(Math.ceilDiv(remembered, 8) * Temp.Kind.YMM.bytes);
    blocks = hasBlocks ? take(CACHE_LINE) : 0;
    staging = take(2 * vector().bytes);
    sink = take(lanes == 1 ? 0 : columnBytes);
    Set<Root> roots = new LinkedHashSet<>(module.roots());
    for (Root root : hostRoots) {
      if (root.space().isInterface()) {
        roots.add(root);
      }
    }
    for (Root root : roots) {
      if (root.space() != Space.CONSTANT) {
        offsets.put(root, take(root.layout().cells() * cellBytes(root)));
      }
    }
    int shared = take(widest * Integer.BYTES * lanes);
    for (Instruction.Invoke call : calls) {
      int cells = call.arguments().size() + call.results().size();
      int width = call.mask() == null ? 1 : lanes;
      ServiceSite site =
          isRemembered(call)
              ? new ServiceSite(
                  sites.size(),
                  call,
                  take(Integer.BYTES * cells * width),
                  width,
                  MEMOS + Integer.BYTES * memos++)
              : new ServiceSite(sites.size(), call, shared, width, 0);
      sites.add(site);
      sitesByCall.put(call, site);
    }
    // A short array is read as whole vectors, which may reach past it.
    var _ = take(vector().bytes);
  }

  /** The kind of the parts of a wide number. */
  public Temp.Kind vector() {
    boolean fillsLong = Integer.BYTES * lanes >= Temp.Kind.ZMM.bytes;
    return instructions == InstructionSet.AVX512 && fillsLong ? Temp.Kind.ZMM : Temp.Kind.YMM;
  }

  /**
   * Such a call keeps its results. If its external is uniform, or its service is settled, it is
   * made again only when its arguments change, or in a new run.
   */
  private static boolean isRemembered(Instruction.Invoke call) {
    for (IrValue argument : call.arguments()) {
      if (argument.type() instanceof Type.Wide) {
        return false;
      }
    }
    return !WindowService.isRead(call.extern())
        && !call.extern().accessesBlock()
        && !RecordService.isAppend(call.extern())
        && call.arguments().size() <= MOST_REMEMBERED_ARGUMENTS;
  }

  private int take(int bytes) {
    int boundary = bytes >= CACHE_LINE ? CACHE_LINE : Integer.BYTES;
    int offset = (end + boundary - 1) & -boundary;
    end = Math.addExact(offset, bytes);
    return offset;
  }

  public int offset(Root root) {
    return Objects.requireNonNull(offsets.get(root));
  }

  /** The bytes from one cell of a root to the next. */
  public int cellBytes(Root root) {
    if (hasColumns(root)) {
      return columnBytes;
    }
    return root.layout().cell(0) instanceof Type.Wide ? Integer.BYTES * lanes : Integer.BYTES;
  }

  static boolean hasColumns(Root root) {
    return root.space() == Space.INPUT || root.space() == Space.OUTPUT;
  }

  public List<ServiceSite> sites() {
    return sites;
  }

  ServiceSite site(Instruction.Invoke call) {
    return Objects.requireNonNull(sitesByCall.get(call));
  }

  public int memoCount() {
    return memos;
  }

  /** Where the frames start. */
  public int end() {
    return end;
  }
}
