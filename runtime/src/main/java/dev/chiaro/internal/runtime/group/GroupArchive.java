package dev.chiaro.internal.runtime.group;

import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.oso.Master;
import dev.chiaro.internal.frontend.oso.OsoWriter;
import dev.chiaro.internal.lowering.group.GroupSpec;
import dev.chiaro.internal.lowering.group.Layer;
import dev.chiaro.internal.runtime.OutputFile;
import java.nio.file.Path;
import java.util.HashMap;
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
    Map<String, ByteString> entries = new LinkedHashMap<>();
    entries.put("shadergroup", GroupWriter.write(group));
    Map<String, Master> masters = new HashMap<>();
    for (Layer layer : group.layers()) {
      Master master = layer.master();
      Master known = masters.putIfAbsent(master.name(), master);
      if (known == null) {
        entries.put(master.name() + ".oso", OsoWriter.write(master, ""));
      } else if (!known.equals(master)) {
        throw new DiagnosticException(
            "two shaders of the group are called '" + master.name() + "'; rename one to pack it");
      }
    }
    OutputFile.write(
        file,
        out -> {
          try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, ByteString> entry : entries.entrySet()) {
              zip.putNextEntry(new ZipEntry(entry.getKey()));
              zip.write(entry.getValue().toByteArray());
            }
          }
        });
  }
}
