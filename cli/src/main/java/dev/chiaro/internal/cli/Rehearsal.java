package dev.chiaro.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.chiaro.internal.capi.HostRehearsal;
import dev.chiaro.internal.runtime.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Runs each command once in the current folder. The launchers' build records which classes that
 * uses in the JVM's start-up cache, so whatever is left out here starts more slowly.
 */
final class Rehearsal {
  private static final List<String> FILES =
      List.of("rehearsal.osl", "rehearsal.oslgroup", "rehearsal.xml", "rehearsal.tx");

  private static final List<String> COMMANDS =
      List.of(
          "oslc rehearsal.osl",
          "oslinfo -v rehearsal",
          "testshade -g 2 2 --print -o Cout null --param talk 1 --layer a rehearsal --shader"
              + " rehearsal b --connect a Cout b Cin",
          "testshade -O0 -g 8 8 -d uint8 -o Cout a.tif --param:type=float scale 2 --param talk 1"
              + " rehearsal",
          "testshade -t 1 -g 64 64 --center -d float -o Cout a.exr --group rehearsal.oslgroup",
          "testshade --batched -g 2 2 --options opt_mix=1 --param talk 1 rehearsal",
          "testshade --batched -g 8 8 -o result null --expr result=u",
          // Too few points for a kernel to be fused, as the Vector API must stay out of the cache.
          "testshade --backend vectors -g 32 32 -o Cout null --group rehearsal.oslgroup",
          "testshade --batched -t 2 -g 256 256 --center --iters 2 -d float -o Cout a.tif --group"
              + " rehearsal.oslgroup",
          "testshade --batched -g 8 8 -o result null --expr result=texture(\"a.tif\",u,v)",
          "testshade --batched -g 32 32 -o result null --expr"
              + " result=texture(\"rehearsal.tx\",3*u,v,\"wrap\",\"periodic\")",
          "testshade --batched -g 8 8 -o result null --expr"
              + " gettextureinfo(\"none.tx\",\"exists\",result[0]);result+=texture(\"none.tx\",u,v,\"missingcolor\",color(0))",
          "chiaro shade rehearsal.osl -o a.png --size 64x64 --param scale=3",
          "chiaro render rehearsal.osl -o a.png --size 32x32 --samples 4",
          "chiaro shade rehearsal.osl -o b.exr --size 32x32 --compression zip",
          "chiaro render rehearsal.osl -o a.exr --size 8x8 --samples 1 --environment b.exr",
          "testrender -r 32 32 -aa 2 rehearsal.xml a.exr");

  /** The packages that compile a group, where each shader takes ways of its own. */
  private static final Pattern COMPILER =
      Pattern.compile(
          "dev/chiaro/internal/(ir|passes|lowering|x86|batched/(plan|driver)"
              + "|runtime/(closure|inline|service))/.*\\.class");

  private Rehearsal() {}

  /**
   * Returns the worst exit status.
   *
   * @param commands the commands to rehearse, and with none all. The JVM loads the whole cache as
   *     it starts, so the quickest commands have one of their own.
   */
  static int run(List<String> commands, PrintStream out, PrintStream err) {
    for (String name : FILES) {
      OutputFile.write(
          Path.of(name),
          file -> {
            try (InputStream in = requireNonNull(Rehearsal.class.getResourceAsStream(name))) {
              in.transferTo(file);
            }
          });
    }
    int status = 0;
    for (String command : COMMANDS) {
      String[] words = command.split(" ", 2);
      if (commands.isEmpty() || commands.contains(words[0])) {
        status = Math.max(status, Main.run(words[0], words[1].split(" ", -1), out, err));
      }
    }
    if (commands.contains("host")) {
      HostRehearsal.run(FILES.getFirst());
    }
    loadCompiler();
    return status;
  }

  /** The first class that the cache lacks has the JVM open the jar, which takes 20 ms. */
  private static void loadCompiler() {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (COMPILER.matcher(entry.getName()).matches()) {
          String name = entry.getName().replace(".class", "").replace('/', '.');
          Class.forName(name, false, Rehearsal.class.getClassLoader());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new LinkageError("the jar lacks a class that it lists", e);
    }
  }
}
