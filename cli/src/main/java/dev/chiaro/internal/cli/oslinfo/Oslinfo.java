package dev.chiaro.internal.cli.oslinfo;

import dev.chiaro.ShaderException;
import dev.chiaro.internal.bytes.Conversion;
import dev.chiaro.internal.cli.Main;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code oslinfo} command. */
public final class Oslinfo {
  private static final String USAGE =
      """
      oslinfo: lists the parameters of shaders compiled for Open Shading Language 1.15.6.0
      Usage:  oslinfo [options] shader ...
        -v              include metadata
        -p FOLDERS      look for the shaders in these folders, separated by colons
        --param NAME    list only this parameter
        --json          print one JSON list of the shaders, with metadata
        --runstats      print only how long each shader takes to read
        --help          print this text

      Examples:
        oslinfo marble
        oslinfo -v --param scale marble
        oslinfo --json marble wood
      """;

  private final List<String> shaders = new ArrayList<>();
  private String searchPath = "";
  private String parameter = "";
  private boolean verbose;
  private boolean timed;
  private boolean help;
  private @Nullable JsonListing json;

  private Oslinfo(String[] args) {
    Deque<String> rest = new ArrayDeque<>(List.of(args));
    while (!rest.isEmpty()) {
      String arg = rest.remove();
      // The reference takes each option with one dash or two.
      switch (arg.startsWith("--") ? arg.substring(1) : arg) {
        case "-v" -> verbose = true;
        case "-runstats" -> timed = true;
        case "-json" -> json = new JsonListing();
        case "-h", "-help" -> help = true;
        case "-p" -> searchPath = value(arg, rest);
        case "-param" -> parameter = value(arg, rest);
        default -> {
          if (arg.startsWith("-")) {
            throw new DiagnosticException("unknown option '" + arg + "'; see 'oslinfo --help'");
          }
          shaders.add(arg);
        }
      }
    }
    if (timed && json != null) {
      throw new DiagnosticException("--runstats prints no JSON, so give it or --json");
    }
  }

  private static String value(String option, Deque<String> rest) {
    if (rest.isEmpty()) {
      throw new DiagnosticException("option '" + option + "' needs a value");
    }
    return rest.remove();
  }

  /** Runs the command and returns its exit status. */
  public static int run(String[] args, PrintStream out, PrintStream err) {
    Oslinfo command = new Oslinfo(args);
    if (command.help || command.shaders.isEmpty()) {
      out.print(USAGE);
      return 0;
    }
    int status = 0;
    for (String shader : command.shaders) {
      try {
        command.list(shader, out);
      } catch (DiagnosticException | ShaderException e) {
        err.print(Main.describe(e));
        status = 1;
      }
    }
    if (command.json != null) {
      out.print(command.json.text());
    }
    return status;
  }

  private void list(String shader, PrintStream out) {
    long start = System.nanoTime();
    Path file = find(shader.endsWith(".oso") ? shader : shader + ".oso");
    if (json != null) {
      json.add(file, parameter);
      return;
    }
    Master master = OsoReader.read(file);
    if (timed) {
      float seconds = (float) ((System.nanoTime() - start) / 1e9);
      out.print(Conversion.GENERAL.format(seconds) + " sec for " + shader + "\n");
    } else {
      out.writeBytes(Listing.of(master, verbose, parameter).toByteArray());
    }
  }

  private Path find(String file) {
    for (String folder : searchPath.replace(';', ':').split(":", -1)) {
      Path path = Path.of(folder).resolve(file);
      if (searchPath.isEmpty() || Files.isRegularFile(path)) {
        return path;
      }
    }
    throw new DiagnosticException("cannot find \"" + file + "\" in " + searchPath);
  }
}
