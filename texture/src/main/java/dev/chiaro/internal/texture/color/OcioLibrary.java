package dev.chiaro.internal.texture.color;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One config in the machine's OpenColorIO, called by the Itanium C++ ABI as GCC's library has it.
 * An object is held as the {@code shared_ptr} that it came in, and is never released: the process
 * is short-lived. A C++ exception prints its message and ends the process.
 */
@SuppressWarnings("restricted")
final class OcioLibrary {
  /** The releases 2.x whose names and virtual tables are as below, newest first. */
  private static final List<Integer> RELEASES = List.of(5, 4, 3, 2, 1);

  private static final Linker LINKER = Linker.nativeLinker();
  private static final int SIGABRT = 6;

  /** Large enough to be returned through memory, as a {@code shared_ptr} is. */
  private static final MemoryLayout SHARED =
      MemoryLayout.structLayout(MemoryLayout.sequenceLayout(4, ADDRESS));

  // Places in the virtual tables of Transform, GroupTransform and Lut3DTransform.
  private static final int GET_DIRECTION = 1;
  private static final int GET_TRANSFORM = 9;
  private static final int GET_NUM_TRANSFORMS = 11;
  private static final int GET_GRID_SIZE = 12;
  private static final int GET_INTERPOLATION = 16;

  /** {@code INTERP_TETRAHEDRAL} and {@code INTERP_BEST}. */
  private static final Set<Integer> TETRAHEDRAL = Set.of(3, 255);

  private static final int FORWARD = 0;
  private static final int IMAGE_DESC_BYTES = 64;

  private record Found(SymbolLookup symbols, String namespace) {}

  private final Found library = find();
  private final Map<FunctionDescriptor, MethodHandle> handles = new HashMap<>();
  private final Map<MemorySegment, MemorySegment> cpuProcessors = new HashMap<>();
  private final MemorySegment config;

  OcioLibrary(String path) throws IOException {
    // An exception ends in abort(), which should leave no core file.
    SymbolLookup c = LINKER.defaultLookup();
    call(ADDRESS, c.findOrThrow("signal"), SIGABRT, c.findOrThrow("_exit"));
    config = object(symbol("", "6Config14CreateFromFileEPKc"), path);
  }

  /**
   * Looks in the {@code lib} beside each folder of {@code PATH}, as conda lays it out, then as
   * usual.
   */
  private static Found find() throws IOException {
    List<String> folders = new ArrayList<>();
    for (String bin : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, 0)) {
      if (new File(bin).isAbsolute()) {
        folders.add(bin + "/../lib/");
      }
    }
    folders.add("");
    for (int release : RELEASES) {
      for (String folder : folders) {
        try {
          String name = folder + "libOpenColorIO.so.2." + release;
          return new Found(
              SymbolLookup.libraryLookup(name, Arena.global()), "16OpenColorIO_v2_" + release);
        } catch (IllegalArgumentException _) {
          // It is not there, so the next place is tried.
        }
      }
    }
    throw new IOException(
        "it needs OpenColorIO 2.1 to 2.5 on Linux: install Debian's opencolorio-tools or"
            + " conda-forge's opencolorio, or go without a config by unsetting OCIO");
  }

  String canonicalName(String name) {
    return text(method("6Config16getCanonicalNameEPKc"), self(config), name);
  }

  String defaultDisplay() {
    return text(method("6Config17getDefaultDisplayEv"), self(config));
  }

  String defaultView(String display) {
    return text(method("6Config14getDefaultViewEPKc"), self(config), display);
  }

  String cacheId() {
    return text(method("6Config10getCacheIDEv"), self(config));
  }

  /** With a view, {@code to} is a display. */
  MemorySegment processor(String from, String to, String view) {
    return view.isEmpty()
        ? object(method("6Config12getProcessorEPKcS2_"), self(config), from, to)
        : object(
            method("6Config12getProcessorEPKcS2_S2_NS_18TransformDirectionE"),
            self(config),
            from,
            to,
            view,
            FORWARD);
  }

  MemorySegment processor(MemorySegment transform) {
    return object(
        method("6Config12getProcessorERKSt10shared_ptrIKNS_9TransformEE"), self(config), transform);
  }

  /** A transform for each of a processor's operations. */
  List<MemorySegment> transforms(MemorySegment processor) {
    MemorySegment group = object(method("9Processor20createGroupTransformEv"), self(processor));
    int count = (int) call(JAVA_INT, virtual(group, GET_NUM_TRANSFORMS), self(group));
    return IntStream.range(0, count)
        .mapToObj(index -> object(virtual(group, GET_TRANSFORM), self(group), index))
        .toList();
  }

  /** By run-time type information, since the numbers of the kinds differ between releases. */
  String className(MemorySegment transform) {
    return string(word(virtual(transform, -1), 1));
  }

  boolean isInverse(MemorySegment transform) {
    return (int) call(JAVA_INT, virtual(transform, GET_DIRECTION), self(transform)) != FORWARD;
  }

  int gridSize(MemorySegment lattice) {
    return Math.toIntExact((long) call(JAVA_LONG, virtual(lattice, GET_GRID_SIZE), self(lattice)));
  }

  boolean isTetrahedral(MemorySegment lattice) {
    return TETRAHEDRAL.contains(
        (int) call(JAVA_INT, virtual(lattice, GET_INTERPOLATION), self(lattice)));
  }

  boolean mixesChannels(MemorySegment processor) {
    return (boolean)
        call(JAVA_BOOLEAN, method("9Processor19hasChannelCrosstalkEv"), self(processor));
  }

  /** The processor as an OSL shader. */
  String shader(MemorySegment processor) {
    MemorySegment shader = object(symbol("", "13GpuShaderDesc16CreateShaderDescEv"));
    Object language = call(JAVA_INT, symbol("", "21GpuLanguageFromStringEPKc"), "osl_1");
    run(symbol("", "16GpuShaderCreator11setLanguageENS_11GpuLanguageE"), self(shader), language);
    MemorySegment gpu = object(method("9Processor22getDefaultGPUProcessorEv"), self(processor));
    run(
        method("12GPUProcessor20extractGpuShaderInfoERSt10shared_ptrINS_13GpuShaderDescEE"),
        self(gpu),
        shader);
    return text(method("13GpuShaderDesc13getShaderTextEv"), self(shader));
  }

  /** Converts triples of floats in place. */
  void apply(MemorySegment processor, byte[] colors) {
    MemorySegment cpu =
        cpuProcessors.computeIfAbsent(
            processor,
            _ -> object(method("9Processor22getDefaultCPUProcessorEv"), self(processor)));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment pixels =
          arena.allocate(colors.length, Long.BYTES).copyFrom(MemorySegment.ofArray(colors));
      MemorySegment image = arena.allocate(IMAGE_DESC_BYTES, Long.BYTES);
      run(
          symbol("", "15PackedImageDescC1EPvlll"),
          image,
          pixels,
          colors.length / (3L * Float.BYTES),
          1L,
          3L);
      run(method("12CPUProcessor5applyERKNS_9ImageDescERS1_"), self(cpu), image, image);
      run(symbol("", "15PackedImageDescD1Ev"), image);
      MemorySegment.ofArray(colors).copyFrom(pixels);
    }
  }

  private MemorySegment symbol(String qualifier, String name) {
    return library.symbols.findOrThrow("_ZN" + qualifier + library.namespace + name);
  }

  /** A member function that is const. */
  private MemorySegment method(String name) {
    return symbol("K", name);
  }

  private static MemorySegment self(MemorySegment shared) {
    return word(shared, 0);
  }

  private static MemorySegment virtual(MemorySegment shared, int place) {
    return word(word(self(shared), 0), place);
  }

  private static MemorySegment word(MemorySegment start, int index) {
    return MemorySegment.ofAddress(start.address() + index * ADDRESS.byteSize())
        .reinterpret(ADDRESS.byteSize())
        .get(ADDRESS, 0);
  }

  private static String string(MemorySegment start) {
    return start.address() == 0 ? "" : start.reinterpret(Integer.MAX_VALUE).getString(0);
  }

  private String text(MemorySegment function, Object... arguments) {
    return string((MemorySegment) call(ADDRESS, function, arguments));
  }

  private MemorySegment object(MemorySegment function, Object... arguments) {
    return (MemorySegment) call(SHARED, function, arguments);
  }

  /** For a function without a result: what it leaves in the register is dropped. */
  private void run(MemorySegment function, Object... arguments) {
    call(ADDRESS, function, arguments);
  }

  /** Takes ints, longs, strings and pointers. */
  private Object call(MemoryLayout result, MemorySegment function, Object... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      List<Object> values = new ArrayList<>(List.of(function));
      if (result.equals(SHARED)) {
        values.add(Arena.global());
      }
      MemoryLayout[] layouts = new MemoryLayout[arguments.length];
      for (int i = 0; i < layouts.length; i++) {
        values.add(arguments[i] instanceof String text ? arena.allocateFrom(text) : arguments[i]);
        layouts[i] =
            arguments[i] instanceof Integer
                ? JAVA_INT
                : arguments[i] instanceof Long ? JAVA_LONG : ADDRESS;
      }
      return handles
          .computeIfAbsent(FunctionDescriptor.of(result, layouts), LINKER::downcallHandle)
          .invokeWithArguments(values);
    } catch (Throwable e) {
      throw new LinkageError("OpenColorIO cannot be called", e);
    }
  }
}
