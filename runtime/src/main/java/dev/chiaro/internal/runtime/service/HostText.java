package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.frontend.diag.ByteStrings;
import dev.chiaro.internal.ir.Strings;

/** Shaders hold byte strings, and hosts see text. */
public final class HostText {
  private HostText() {}

  /** The text of a string value. It allocates nothing for ASCII. */
  public static String of(int id) {
    return ByteStrings.decode(Strings.text(id));
  }
}
