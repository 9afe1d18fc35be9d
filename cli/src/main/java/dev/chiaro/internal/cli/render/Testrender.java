package dev.chiaro.internal.cli.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.Backend;
import dev.chiaro.Cancellation;
import dev.chiaro.ReportPrinter;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.cli.CommandFiles;
import dev.chiaro.internal.cli.GroupCosts;
import dev.chiaro.internal.cli.ImageReport;
import dev.chiaro.internal.cli.ReferenceSettings;
import dev.chiaro.internal.cli.RunStatistics;
import dev.chiaro.internal.cli.WritableFolders;
import dev.chiaro.internal.cli.grid.Deadline;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.renderer.Renderer;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.renderer.scene.SceneReader;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.renderer.scene.Settings.View;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.OutputFile;
import dev.chiaro.internal.runtime.StageTimes;
import dev.chiaro.internal.texture.write.Encoding;
import dev.chiaro.internal.texture.write.Image;
import dev.chiaro.internal.texture.write.ImageFormat;
import dev.chiaro.internal.texture.write.ImageSpec;
import dev.chiaro.internal.texture.write.SampleType;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code testrender} command, with the flags of the reference's. */
@Command(
    name = "testrender",
    description = "Path-traces a scene. Each flag may be given with one dash or two.",
    footerHeading = "%nExamples:%n",
    footer = "  testrender -r 640 480 -aa 4 scene.xml out.exr",
    sortOptions = false)
public final class Testrender {
  private static final String PTX = "testrender_0.ptx";

  @Parameters(index = "0", paramLabel = "SCENE", description = "An XML file, or the XML itself.")
  private String scene = "";

  @Parameters(index = "1", paramLabel = "IMAGE", description = "A .exr, .tif, .png or .jpg file.")
  private Path image = Path.of("");

  @Option(
      names = {"--help", "-h"},
      usageHelp = true,
      description = "Print this list.")
  private boolean help;

  @Option(
      names = {"-v", "--debug", "--debug2"},
      description = "Say what is being rendered.")
  private boolean verbose;

  @Option(names = "-t", paramLabel = "THREADS", description = "Default: one for each core.")
  private int threads;

  @Option(
      names = {"-r", "--res"},
      arity = "2",
      paramLabel = "WIDTH HEIGHT",
      hideParamSyntax = true,
      description = "Default: 640 480.")
  private List<Integer> size = new ArrayList<>();

  @Option(names = "--optix", description = "Render on the GPU, through OptiX.")
  private boolean optix;

  @Option(names = "--saveptx", description = "On a GPU, write the rendering's PTX to " + PTX + ".")
  private boolean savesPtx;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "wide (the default), scalar, vectors, bytecode, cuda or optix.")
  private @Nullable Backend backend;

  @Option(names = "-aa", paramLabel = "N", description = "Trace N x N paths for each pixel.")
  private int side = 1;

  @Option(names = "--no-jitter", description = "Start all paths at their pixel's centre.")
  private boolean noJitter;

  @Option(names = "-albedo", paramLabel = "SCALE", description = "Show the albedo, times SCALE.")
  private float albedo;

  @Option(names = "-normals", description = "Show N.")
  private boolean normals;

  @Option(names = "-geonormals", description = "Show Ng.")
  private boolean flatNormals;

  @Option(names = "-utangents", description = "Show the direction of dPdu.")
  private boolean uTangents;

  @Option(names = "-vtangents", description = "Show the direction of dPdv.")
  private boolean vTangents;

  @Option(names = "-uvs", description = "Show u and v.")
  private boolean uvs;

  @Option(names = "--iters", paramLabel = "COUNT", description = "Render this many times.")
  private int iterations = 1;

  @Option(names = "-O0", description = "Do not optimise shaders.")
  private boolean level0;

  @Option(names = "-O1", description = "Optimise a little.")
  private boolean level1;

  @Option(names = "-O2", description = "Optimise (the default).")
  private boolean level2;

  @Option(
      names = "--llvm_opt",
      paramLabel = "LEVEL",
      description = "Optimise at level 0 to 3, or 10 to 13, whatever -O says.")
  private @Nullable String passLevel;

  @Option(names = "--debugnan", description = "Report each NaN and infinity.")
  private boolean debugNan;

  @Option(
      names = "--path",
      paramLabel = "FOLDERS",
      description = "Where the shaders are, parted by colons.")
  private @Nullable String searchPath;

  @Option(
      names = "--options",
      paramLabel = "NAME=VALUE,...",
      description = "Set options of the shading system.")
  private List<String> options = new ArrayList<>();

  @Option(
      names = "--texoptions",
      paramLabel = "NAME=VALUE,...",
      description = "Set options of the image cache.")
  private List<String> textureOptions = new ArrayList<>();

  @Mixin private WritableFolders writable = new WritableFolders();

  @Option(
      names = {"--runstats", "--stats", "--profile"},
      description = "Print timings, and the costliest groups.")
  private boolean statistics;

  @Option(
      names = "--print-group-stats",
      description = "Rank all groups by the layers, look-ups and noises that are left.")
  private boolean ranksGroups;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fail if rendering takes longer.")
  private float timeout;

  @SuppressWarnings("unused") // It is there to be accepted.
  @Option(
      names = {
        "--warmup",
        "--optix_no_inline",
        "--optix_no_inline_layer_funcs",
        "--optix_no_merge_layer_funcs",
        "--optix_no_inline_rend_lib",
        "--optix_no_rend_lib_bitcode"
      },
      description = "Accepted, without effect.")
  private boolean ignored;

  @SuppressWarnings("unused") // It is there to be accepted.
  @Option(
      names = {"--optix_no_inline_thresh", "--optix_force_inline_thresh"},
      paramLabel = "VALUE",
      description = "Accepted, without effect.")
  private String ignoredValue = "";

  private final PrintStream out;
  private final PrintStream err;
  private final StageTimes laps = new StageTimes();

  private Testrender(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  /** Returns the exit status, which an error that a shader reports leaves 0. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    Testrender command = new Testrender(out, err);
    CommandLine line =
        new CommandLine(command)
            .setPosixClusteredShortOptionsAllowed(false)
            .setOverwrittenOptionsAllowed(true)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    Set<String> known = line.getCommandSpec().optionsMap().keySet();
    try {
      line.parseArgs(Arrays.stream(args).map(word -> spelling(word, known)).toArray(String[]::new));
    } catch (ParameterException e) {
      throw new DiagnosticException(e.getMessage() + "; testrender --help lists the flags");
    }
    if (command.help) {
      line.usage(new PrintWriter(out, true, UTF_8));
    } else {
      command.render();
    }
    return 0;
  }

  /** A flag with as many dashes as it is known by. */
  private static String spelling(String word, Set<String> known) {
    String other = word.startsWith("--") ? word.substring(1) : "-" + word;
    return word.startsWith("-") && known.contains(other) ? other : word;
  }

  private void render() {
    ImageFormat format = ImageFormat.of(image);
    CommandFiles files = new CommandFiles();
    files.output(image, "the picture");

    Settings settings = settings();
    format.requireRoom(
        ImageSpec.plain(settings.width(), settings.height(), 3, SampleType.HALF, Encoding.DATA),
        image);

    ShadingSystem system = system().onFile(files).build();
    Encoding encoding = Encoding.usual(Internals.get().options(system).colors(), format);
    SceneReader reader = new SceneReader(system, settings, err::println).onFile(files);
    boolean isText = scene.strip().startsWith("<");
    if (!isText) {
      files.source(Path.of(scene));
    }
    Scene read = isText ? reader.parse(scene) : reader.read(Path.of(scene));
    if (verbose) {
      out.printf(
          Locale.ROOT,
          "Rendering %d triangles into %d x %d pixels of %d samples%n",
          read.mesh().size(),
          settings.width(),
          settings.height(),
          settings.samples());
    }
    ReportPrinter printer = system.newPrinter(out, err);

    float[][] planes =
        Deadline.call(
            timeout,
            new Cancellation(),
            cancellation -> {
              Renderer renderer = new Renderer(read, settings, cancellation, printer);
              if (savesPtx && renderer.ptx().isPresent()) {
                files.output(Path.of(PTX), "the PTX");
                OutputFile.write(Path.of(PTX), renderer.ptx().orElseThrow().getBytes(UTF_8));
              }
              laps.end("Setup");
              for (int i = 1; i < iterations; i++) {
                renderer.render();
              }
              float[][] last = renderer.render();
              renderer.warnings().forEach(warning -> err.println("WARNING: " + warning));
              return last;
            });
    laps.end("Run");
    system.savePointClouds();
    format.write(Image.of(settings.width(), planes), SampleType.HALF, encoding, image);
    laps.end("Write");
    if (statistics) {
      out.print(
          "\n" + RunStatistics.times(laps.times(), "Setup ".length()) + ImageReport.of(system));
    }
    if (statistics || !system.options().getOrDefault(GroupCosts.LEVEL, "0").equals("0")) {
      out.print(costs(read).table(system));
    }
    if (ranksGroups) {
      out.print(costs(read).lines());
    }
  }

  private static GroupCosts costs(Scene scene) {
    return new GroupCosts(
        scene.materials().stream()
            .flatMap(material -> Stream.of(material.surface(), material.displacement()))
            .filter(Objects::nonNull)
            .toList());
  }

  private Settings settings() {
    Settings settings =
        size.isEmpty()
            ? new Settings(640, 480)
            : new Settings(size.get(size.size() - 2), size.getLast());
    int forced = ReferenceSettings.number("TESTRENDER_AA", 0);
    long paths = Math.max(forced != 0 ? forced : side, 1);
    return settings
        .samples(paths * paths)
        .threads(threads)
        .jitter(!noJitter)
        // The reference draws subsurface as diffuse reflection, and this command draws its
        // pictures.
        .walks(false)
        .view(view())
        .albedoScale(albedo);
  }

  private View view() {
    if (normals || flatNormals) {
      return normals ? View.NORMAL : View.FLAT_NORMAL;
    }
    if (uTangents || vTangents) {
      return uTangents ? View.U_TANGENT : View.V_TANGENT;
    }
    return uvs ? View.UV : albedo > 0 ? View.ALBEDO : View.LIGHT;
  }

  /** The options of the environment and the flags are given with the weakest first. */
  private ShadingSystem.Builder system() {
    ShadingSystem.Builder setup =
        ReferenceSettings.begin(
                writable.allowIn(Renderer.newSystem()), level2 ? 2 : level1 ? 1 : level0 ? 0 : -1)
            .backend(backend != null ? backend : ReferenceSettings.backend(optix, true))
            .onWarning(warning -> err.println("WARNING: " + warning.message()));
    if (passLevel != null) {
      setup.option("llvm_optimize", passLevel);
    }
    if (debugNan) {
      setup.option("debug_nan", "1");
    }
    if (searchPath != null) {
      setup.option("searchpath:shader", searchPath);
    }
    textureOptions.forEach(inner -> setup.option("texture:options", inner));
    options.forEach(setup::options);
    return setup;
  }
}
