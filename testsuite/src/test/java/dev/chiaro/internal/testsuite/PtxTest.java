package dev.chiaro.internal.testsuite;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chiaro.internal.ir.IrModule;
import dev.chiaro.internal.ir.exec.Outline;
import dev.chiaro.internal.optix.emulator.DeviceMemory;
import dev.chiaro.internal.optix.emulator.PtxFault;
import dev.chiaro.internal.optix.emulator.PtxModule;
import dev.chiaro.internal.optix.ptx.Api;
import dev.chiaro.internal.optix.ptx.Launchable;
import dev.chiaro.internal.optix.ptx.PtxProgram;
import dev.chiaro.internal.runtime.CompiledGroup;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The text that {@code chiaro emit --format ptx} writes. Nothing here needs a GPU. */
class PtxTest {
  private static final String PAINT =
      """
      surface paint(float dirt = 0 [[ int lockgeom = 0 ]], float gain = 1 [[ int interactive = 1 ]],
                    output float shown = 0) {
        shown = gain * (u + 10 * Dx(u) + 100 * surfacearea() + dirt);
        Ci = phong(normal(0, 0, 1), shown);
        printf("%g", shown);
      }
      """;

  @TempDir Path folder;

  private Harness.Result emit(Path file, String target) {
    return Harness.command(
        "chiaro", "emit", file.toString(), "--format", "ptx", "--target", target);
  }

  private Harness.Result emit(String name, String source, String target) throws IOException {
    return emit(Files.writeString(folder.resolve(name), source), target);
  }

  private static String text(Harness.Result result) {
    assertEquals(0, result.status(), result.text());
    return result.text();
  }

  static Stream<String> singleShaders() {
    return GpuTest.BENCHMARKS.stream();
  }

  @ParameterizedTest
  @MethodSource("singleShaders")
  void noBenchmarkSpills(String name) {
    String log =
        Ptxas.assemble(text(emit(Harness.resource("bench/" + name + ".osl"), "cuda")), folder);
    assertTrue(
        log.contains("entry function 'shade' for 'sm_75'") && log.contains("for 'sm_90'"), log);
    List<String> spills =
        Pattern.compile("(\\d+) bytes spill")
            .matcher(log)
            .results()
            .map(found -> found.group(1))
            .distinct()
            .toList();
    assertEquals(List.of("0"), spills, log);
  }

  @ParameterizedTest
  @MethodSource("files")
  void aKernelNamesTheStateSpaceOfEveryAccess(Path file) {
    assertEquals(List.of(), genericAccesses(emit(file, "cuda").text()));
  }

  static List<String> genericAccesses(String ptx) {
    return ptx.lines()
        .filter(line -> line.matches("\\t(ld|st|atom)\\.(?!.*(param|global|local|const)\\.).*"))
        .toList();
  }

  /** The other addresses are those that a renderer may put anywhere. */
  @Test
  void aCallableNamesTheSpacesThatAreFixed() throws IOException {
    String ptx = text(emit("wall.osl", PAINT, "optix"));
    assertTrue(ptx.contains("ld.global.nc.f32 %f") && ptx.contains("atom.global.add.u64"), ptx);
    assertEquals(
        List.of(),
        genericAccesses(ptx).stream()
            .filter(line -> line.matches(".*%(interactive|answers|journal|groupdata).*"))
            .toList());
  }

  @Test
  void aRendererLaunchesTheKernelOnAGridByTheManual() throws IOException {
    String ptx =
        text(emit("grid.osl", "shader grid(output float f = 0) { f = u + v * time; }", "cuda"));
    DeviceMemory memory = new DeviceMemory();
    long outputs = memory.allocate(6L * Float.BYTES);
    MemorySegment launch = MemorySegment.ofArray(new long[(128 + 3 * 16) / Long.BYTES]);
    launch.set(JAVA_LONG, 0, 3L << 32 | 6);
    launch.set(JAVA_LONG, 16, outputs);
    Map<String, float[]> values =
        Map.of("u", new float[] {1, 2, 3}, "v", new float[] {1, 2}, "time", new float[] {10});
    Pattern.compile("// input (\\d) \"(\\w+)\"")
        .matcher(ptx)
        .results()
        .forEach(
            input -> {
              long at = 128 + 16L * Integer.parseInt(input.group(1));
              float[] own = values.get(input.group(2));
              launch.set(JAVA_LONG, at, memory.allocate(4L * own.length));
              memory
                  .view(launch.get(JAVA_LONG, at), 4L * own.length)
                  .copyFrom(MemorySegment.ofArray(own));
              launch.set(JAVA_LONG, at + 8, own.length == 3 ? 4 : own.length == 2 ? 4L << 32 : 0);
            });
    new PtxModule(ptx, memory).launchKernel("shade", 1, 128, launch, () -> {});
    assertArrayEquals(
        new float[] {11, 12, 13, 21, 22, 23},
        memory.view(outputs, 24).toArray(ValueLayout.JAVA_FLOAT_UNALIGNED));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuda", "optix"})
  void aRenderingAssemblesWithNoGenericAccess(String backend) throws IOException {
    Files.writeString(
        folder.resolve("see.osl"),
        "surface see() { Ci = (1 + trace(P, N)) * diffuse(N); printf(\"%g\", u); }");
    String scene =
        "<World><ShaderGroup>shader see a;</ShaderGroup><Sphere center='0,0,3' radius='1' resolution='4'/></World>";
    Path saved = Path.of("testrender_0.ptx");
    assertEquals(
        "",
        text(
            Harness.command(
                "testrender",
                "--path",
                folder.toString(),
                "-r",
                "1",
                "1",
                "--backend",
                backend,
                "--saveptx",
                scene,
                folder.resolve("a.exr").toString())));
    String ptx = Files.readString(saved);
    Files.delete(saved);
    assertEquals(List.of(), genericAccesses(ptx));
    assertTrue(Ptxas.assemble(ptx, folder).contains("sm_90"));
  }

  /** The shaders that tests give as text are assembled by {@link Harness}. */
  static Stream<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(Harness.resource("bench").getParent())) {
      return all
          .filter(
              file -> file.toString().matches(".*/(bench|gpu|export|mutation)/[^/]*\\.osl(group)?"))
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachShaderAssemblesOrIsRefused(Path file) {
    Harness.Result result = emit(file, file.toString().endsWith(".osl") ? "optix" : "cuda");
    if (result.status() == 0) {
      assertTrue(Ptxas.assemble(result.text(), folder).contains("sm_90"));
    } else {
      assertTrue(
          result.text().matches("error: .*\\.osl:\\d+: .* cannot run on a GPU\n"), result.text());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3, 4, 5, 6, 7})
  void randomProgramsAssemble(long seed) {
    IrModule module = CompiledGroup.optimize(RandomProgramsTest.group(seed), (int) seed % 4);
    assertTrue(
        Ptxas.assemble(PtxProgram.of(module, Outline.NONE, Api.CUDA).text(), folder)
            .contains("sm_90"));
  }

  @Test
  void theTextIsTheSameAfterOtherWorkAndHoweverTheFileWasSaved() throws IOException {
    String source = Files.readString(Harness.resource("gpu/closures.osl"));
    String first = text(emit("same.osl", source, "optix"));
    text(emit(Harness.resource("gpu/strings.osl"), "cuda"));
    assertEquals(first, text(emit("same.osl", "\uFEFF" + source.replace("\n", "\r\n"), "optix")));
  }

  @Test
  void aUsersTextStaysInItsComment() throws IOException {
    String ptx =
        text(
            emit(
                "é x;.osl",
                "shader s() { printf(\"a\\n}\\r.entry é%s\", u > 0 ? \"*/\\n\" : \"\"); }",
                "optix"));
    assertTrue(ptx.chars().allMatch(c -> c == '\n' || c == '\t' || (c >= ' ' && c <= '~')), ptx);
    assertTrue(
        ptx.contains("// journal 0 print(\"\", \"a\\0a}\\0d.entry \\c3\\a9%s\", \"1\", str)\n"),
        ptx);
    assertTrue(Ptxas.assemble(ptx, folder).contains("sm_90"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f = strlen(format("%g", u)) | format() with arguments that are computed while shading
          string s = ""; while (strlen(s) < 9 * u) s = concat(s, "a"); f = strlen(s) | () with arguments
          f = getchar("abc", int(u * 3)) | getchar() with arguments
          getattribute("a", int(u * 9), f) | getattribute() with arguments
          f = trace(P, N) | trace() cannot
          f = strlen(format("%s", diffuse(N))) | making a string of a closure cannot
          int i[1]; f = pointcloud_search("a.geo", P, 1, 1, "index", i) | pointcloud_search() cannot
          setmessage(name, u); getmessage("a", f) | a message whose name is computed cannot
          """)
  void whatCannotRunIsRefusedWithItsLine(String statements, String cause) throws IOException {
    String source =
        "shader s(string name = \"a\" [[ int interactive = 1 ]], output float f = 0) {\n\n"
            + statements
            + ";\n}";
    Harness.Result result = emit("refused.osl", source, "cuda");
    assertEquals(1, result.status());
    assertTrue(
        result.text().startsWith("error: " + folder.resolve("refused.osl") + ":3: ")
            && result.text().contains(cause),
        result.text());
  }

  @Test
  void aRendererDrivesTheCallablesByTheManual() throws IOException {
    String ptx = text(emit("wall.osl", PAINT, "optix"));
    String place = folder.resolve("wall.osl") + ":4";
    for (String line :
        List.of(
            "bytes groupdata 0",
            "bytes userdata 16",
            "bytes outputs 4",
            "outputs 0 \"paint_0.shown\" [1 x float]",
            "interactive 0 \"paint_0.gain\" [1 x float]",
            "userdata 0 userdata(\"dirt\", \"float\") -> [i1, float, float, float]",
            "closure 0 closure(\"phong\", \"normal,float\", \""
                + place
                + "\", float, float, float, float)",
            "journal 0 print(\"\", \"%g\", \"1\", float)")) {
      assertTrue(ptx.contains("\n// " + line + "\n"), line + " is not in\n" + ptx);
    }

    DeviceMemory memory = new DeviceMemory();
    PtxModule module =
        new PtxModule(ptx + Files.readString(Harness.resource("gpu/renderer.ptx")), memory);
    int shown = Float.floatToIntBits(0.5f * (2 + 30 + 500 + 7));
    long outputs = words(memory, 0, 0);
    long userData = words(memory, 0, 0, 0, 0, 1, Float.floatToIntBits(7), 0, 0);
    long pool = words(memory, new int[16]);
    long journal = words(memory, 0, 0, 16, 0, 0, 0, 0, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment parameters =
          arena.allocateFrom(
              JAVA_LONG,
              outputs,
              userData,
              words(memory, Float.floatToIntBits(0.5f)),
              pool,
              journal);
      module.launchRays(
          new Launchable.Pipeline("", "__raygen__host", "host", "", null, List.of()),
          1,
          parameters,
          Map.of(),
          () -> {});
    }
    assertArrayEquals(new int[] {8, shown}, read(memory, outputs, 2));
    assertArrayEquals(
        new int[] {0, 0, 0, Float.floatToIntBits(1), shown}, read(memory, pool + 8, 5));
    assertArrayEquals(new int[] {16, 0, 16, 0, 0, 1, 32, shown}, read(memory, journal, 8));
  }

  private static long words(DeviceMemory memory, int... values) {
    long address = memory.allocate(4L * values.length);
    memory.view(address, 4L * values.length).copyFrom(MemorySegment.ofArray(values));
    return address;
  }

  private static int[] read(DeviceMemory memory, long address, int count) {
    return memory.view(address, 4L * count).toArray(JAVA_INT_UNALIGNED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add.f32 %r0, %r0, %r0; | 'add.f32' is unknown
          div.s32 %r0, 1, 0; | a division by zero
          mov.u64 %r0, cell; ld.b32 %r0, [%r0]; | is no generic address
          mov.u64 %r0, cell; cvta.local.u64 %r0, %r0; ld.b32 %r0, [%r0+8]; | outside a block of 8
          mov.u64 %r0, cell; cvta.local.u64 %r0, %r0; ld.b32 %r0, [%r0+2]; | misaligned
          mov.u64 %r0, cell; cvta.local.u64 %r0, %r0; atom.or.b32 %r0, [%r0], 1; | not in the GLOBAL space
          call (%r0), _optix_get_launch_index_x, (); | a CUDA kernel calls on OptiX
          mov.b32 %r1, 0; | '%r1' is not declared
          """)
  void theEmulatorRefusesWhatAGpuWouldGetWrong(String code, String cause) {
    String ptx =
        ".visible .entry k(.param .b64 p) { .reg .b64 %r<1>; .local .b8 cell[8]; "
            + code
            + " ret; }";
    PtxFault fault =
        assertThrows(
            PtxFault.class,
            () ->
                new PtxModule(ptx, new DeviceMemory())
                    .launchKernel("k", 1, 1, MemorySegment.ofArray(new long[1]), () -> {}));
    assertTrue(fault.getMessage().contains(cause), fault.getMessage());
  }
}
