package dev.chiaro.internal.runtime.group;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.group.GroupSpec;
import dev.chiaro.internal.frontend.lower.group.Layer;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a serialized group, called {@code shadergroup}, with the {@code .oso} of each shader. */
public final class GroupArchive {
  private GroupArchive() {}

  /** Throws a {@link DiagnosticException} if the file is no {@code .zip} or cannot be written. */
  public static void write(GroupSpec group, Path file) {
    if (!file.toString().endsWith(".zip")) {
      throw new DiagnosticException("a group's archive must be a .zip file, not \"" + file + "\"");
    }
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("shadergroup", GroupWriter.write(group));
    for (Layer layer : group.layers()) {
      entries.computeIfAbsent(
          layer.master().name() + ".oso", _ -> OsoWriter.write(layer.master(), ""));
    }
    OutputFile.write(
        file,
        out -> {
          try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
              zip.putNextEntry(new ZipEntry(ByteStrings.decode(entry.getKey())));
              zip.write(entry.getValue().getBytes(ISO_8859_1));
            }
          }
        });
  }
}
