package dev.chiaro.internal.runtime.service;

import dev.chiaro.internal.ir.Strings;

/** Shaders hold the ids of byte strings, and hosts see text. */
public final class HostText {
  private HostText() {}

  /** The text of a string value, which is decoded only once. */
  public static String of(int id) {
    return Strings.get(id).toString();
  }
}
