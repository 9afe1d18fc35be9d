package dev.chiaro.internal.cli.chiaro;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.classfile.ClassFile;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The scalar back end's class files, by class name, in the forms that {@code emit} offers. */
record Bytecode(Map<String, byte[]> classes) {
  /** A fixed time makes the same shader give the same jar. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  String listing() {
    return classes.values().stream()
        .map(bytes -> ClassFile.of().parse(bytes).toDebugString())
        .collect(Collectors.joining("\n"));
  }

  void writeJar(OutputStream out) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(out)) {
      for (Map.Entry<String, byte[]> file : classes.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey() + ".class");
        entry.setTimeLocal(TIME);
        jar.putNextEntry(entry);
        jar.write(file.getValue());
      }
    }
  }
}
