package dev.chiaro.internal.ir.exec;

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
public record Outline(String name, String entry, Map<String, String> labels, Set<String> handles) {
  public static final Outline NONE = new Outline("", "", Map.of(), Set.of());

  public Outline named(String newName) {
    return new Outline(newName, entry, labels, handles);
  }
}
