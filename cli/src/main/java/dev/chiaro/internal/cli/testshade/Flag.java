package dev.chiaro.internal.cli.testshade;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags of {@code testshade}. Each may be given with one dash or two. */
enum Flag {
  HELP("--help", "", "Print this list"),
  VERBOSE("-v", "", "Print the group before shading"),
  THREADS("-t", "THREADS", "Threads to shade on (default: one for each core)"),
  BATCHED("--batched", "", "Use the wide back end"),
  BACKEND("--backend", "NAME", "Use wide, scalar, vectors, bytecode, cuda or optix"),
  OPTIX("--optix", "", "Shade on a GPU, through OptiX"),
  SAVE_PTX("--saveptx", "", "On a GPU, write the group's PTX to GROUP_0.ptx"),
  RESOLUTION("--res -g", "WIDTH HEIGHT", "Size of the grid (default: 1 1)"),
  CENTER("--center", "", "Shade pixel centres, rather than from edge to edge"),
  SCALE("--scaleuv --scalest", "U V", "Multiply u and v"),
  OFFSET("--offsetuv --offsetst", "U V", "Add to u and v"),
  VARY_P("--vary_pdxdy", "", "Give P derivatives that change over the grid"),
  VARY_U("--vary_udxdy", "", "The same for u"),
  VARY_V("--vary_vdxdy", "", "The same for v"),
  OUTPUT("-o", "VARIABLE FILE", "Write an output as a picture, or compute it only if FILE is null"),
  DATA("-d -od", "TYPE", "Store pictures as uint8, uint16, half or float"),
  PRINT("--print", "", "Print the outputs instead of writing them"),
  PARAM(
      "--param",
      "NAME VALUE",
      "Set a parameter of the next shader; add :type=T :interpolated=1 :interactive=1"),
  LAYER("--layer", "NAME", "Name the next shader's layer"),
  SHADER("--shader", "SHADER LAYER", "Add a named layer"),
  EXPRESSION("--expr", "CODE", "Add a layer that runs CODE, with outputs result and alpha"),
  CONNECT("--connect", "LAYER OUTPUT LAYER INPUT", "Connect two layers"),
  GROUP("--group", "TEXT_OR_FILE", "Start from a serialized group"),
  GROUP_NAME("--groupname", "NAME", "Name the group"),
  IN_BUFFER("--inbuffer", "", "Compile each shader from its .osl file"),
  ENTRY("--entry", "LAYER", "Run this layer instead of the last; may be repeated"),
  ENTRY_OUTPUT(
      "--entryoutput", "VARIABLE", "Run the layer of this output instead; may be repeated"),
  ITERATIONS("--iters", "COUNT", "Shade the grid this many times"),
  REPARAM("--reparam", "LAYER NAME VALUE", "Change an interactive parameter after the first time"),
  USERDATA("--userdata", "NAME VALUE", "Give the geometry a value; add :type=T"),
  USERDATA_CONNECTED("--userdata_isconnected", "", "Count interpolated parameters as connected"),
  RAY_TYPE("--raytype", "NAME", "The kind of ray (default: camera)"),
  COLOR_SPACE("--colorspace", "NAME", "What \"rgb\" means (default: Rec709)"),
  OPTIONS("--options", "NAME=VALUE,...", "Set options of the shading system"),
  TEXTURE_OPTIONS("--texoptions", "NAME=VALUE,...", "Set options of the image cache"),
  LEVEL_0("-O0", "", "Do not optimise"),
  LEVEL_1("-O1", "", "Optimise a little"),
  LEVEL_2("-O2", "", "Optimise (the default)"),
  PASS_LEVEL("--llvm_opt", "LEVEL", "Optimise at level 0 to 3, or 10 to 13, whatever -O says"),
  DEBUG_NAN("--debugnan", "", "Report each NaN and infinity"),
  DEBUG_UNINIT("--debuguninit", "", "Report each use of a variable that has no value"),
  QUERY("--oslquery", "", "Print the group and each layer's parameters"),
  DEBUG("--debug --debug2", "", "Print what the group needs of a renderer, and timings"),
  STATISTICS(
      "--runstats --stats --profile",
      "",
      "Print timings, the vector width and the tier that was reached"),
  GROUP_STATISTICS(
      "--print-group-stats", "", "Count the layers, look-ups and noises that are left"),
  GROUP_DATA("--print-groupdata", "", "Print how many bytes the layers of a point share"),
  ARCHIVE("--archivegroup", "FILE", "Pack the group and its shaders into a .zip file"),
  ALLOW_WRITES(
      "--allow-writes",
      "FOLDER",
      "Let shaders write files below this folder, as below the current one"),
  TIMEOUT("--timeout", "SECONDS", "Fail if shading takes longer"),
  NO_EFFECT(
      "--llvm_debug --warmup --raytype_opt --groupoutputs --no-output-placement --shadeimage"
          + " --noshadeimage --use_rs_bitcode",
      "",
      "Accepted, without effect"),
  NO_EFFECT_WITH_VALUE("--jbufferMB --locale", "VALUE", "Accepted, without effect");

  private final String spellings;
  private final String operands;
  private final String help;

  Flag(String spellings, String operands, String help) {
    this.spellings = spellings;
    this.operands = operands;
    this.help = help;
  }

  /** The flag that a word spells, whatever its {@code :modifiers}, or null. */
  static @Nullable Flag of(String word) {
    String name = word.substring(word.startsWith("--") ? 2 : 1).split(":", 2)[0];
    for (Flag flag : values()) {
      List<String> known = List.of(flag.spellings.split(" ", -1));
      if (known.contains("--" + name) || known.contains("-" + name)) {
        return flag;
      }
    }
    return null;
  }

  String operands() {
    return operands;
  }

  int operandCount() {
    return operands.isEmpty() ? 0 : operands.split(" ", -1).length;
  }

  static String usage() {
    StringBuilder out = new StringBuilder("Usage: testshade [flags] SHADER...\n\n");
    for (Flag flag : values()) {
      String form = "  " + flag.spellings.replace(" ", ", ") + " " + flag.operands;
      out.append(form)
          .append(form.length() < 36 ? " ".repeat(36 - form.length()) : "\n" + " ".repeat(36));
      out.append(flag.help).append('\n');
    }
    return out.append(
            """

            Examples:
              testshade --batched -g 512 512 --param rings 30.0 wood -o Cout wood.tif
              testshade -g 2 2 --print -o result null --expr 'result = noise(4.3 * P)'
            """)
        .toString();
  }
}
