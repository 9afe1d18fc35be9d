package dev.chiaro.internal.ir.exec;

import dev.chiaro.internal.bytes.ByteString;
import java.util.Map;
import java.util.Set;

/**
 * What a module stands for, which its code does not say.
 *
 * @param name the name of the whole
 * @param entry the name of the part that runs last
 * @param labels the user's names for interface roots
 * @param handles the output roots whose ints are handles that a service gave
 */
public record Outline(
    ByteString name, ByteString entry, Map<String, ByteString> labels, Set<String> handles) {
  public static final Outline NONE =
      new Outline(ByteString.EMPTY, ByteString.EMPTY, Map.of(), Set.of());

  public Outline named(String newName) {
    return new Outline(ByteString.of(newName), entry, labels, handles);
  }
}
