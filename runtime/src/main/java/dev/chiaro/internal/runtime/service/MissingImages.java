package dev.chiaro.internal.runtime.service;

import static dev.chiaro.internal.ir.Strings.text;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.frontend.lower.service.BuiltStrings;
import dev.chiaro.internal.frontend.lower.service.ServiceOp;
import dev.chiaro.internal.ir.exec.Service;
import java.io.File;
import org.jspecify.annotations.Nullable;

/** {@link ServiceOp#MISSING_IMAGE}, for one thread. */
final class MissingImages implements Service {
  private final BuiltStrings strings;
  private final int scalars;
  private @Nullable String lastMissing;

  MissingImages(BuiltStrings strings, int scalars) {
    this.scalars = scalars;
    this.strings = strings;
  }

  @Override
  public void call(int point, int[] in, int[] out) {
    String name = text(in[0]);
    String call = text(in[2]) + ": " + text(in[1]) + "() ";
    if (!name.equals(lastMissing) && mayExist(ByteStrings.decode(name))) {
      throw new DiagnosticException(
          ByteStrings.decode(call + "cannot read \"" + name + "\": images are not supported"));
    }
    lastMissing = name;
    System.arraycopy(in, 3, out, 1, scalars);
    out[0] = strings.intern(text(in[1]) + "() finds no image \"" + name + "\"");
  }

  /** A name with a UDIM pattern stands for many files. */
  private static boolean mayExist(String name) {
    return name.contains("<")
        || name.contains("%(")
        || name.contains("##")
        || new File(name).isFile();
  }
}
