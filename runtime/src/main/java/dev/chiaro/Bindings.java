package dev.chiaro;

import dev.chiaro.internal.ir.exec.Columns;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The host's arrays of one context, and the copying between them and the back end's columns. */
final class Bindings {
  /** A cell of a root. */
  record Cell(String root, int index) {}

  private record Binding(
      DataType type, PointArray array, int room, IntFunction<Cell> cellOfComponent) {}

  private final Columns columns;
  private final int capacity;
  private final boolean outputsMayGoStale;
  private final Map<String, Binding> inputs = new LinkedHashMap<>();
  private final Map<String, Binding> outputs = new LinkedHashMap<>();

  /** Columns for outputs that the code lacks. They are zero, or pass an input through. */
  private final Map<Cell, FloatBuffer> spareFloats = new HashMap<>();

  private final Map<Cell, IntBuffer> spareInts = new HashMap<>();

  private boolean changed;
  private Link[] in = {};
  private Link[] out = {};
  private int room = Integer.MAX_VALUE;
  private String shortest = "";
  private boolean readsClosures;

  /** With entry layers, a layer that has outputs may run for some points only. */
  Bindings(Columns columns, int capacity, boolean hasEntryLayers) {
    this.columns = columns;
    this.capacity = capacity;
    outputsMayGoStale = hasEntryLayers;
  }

  void input(String name, DataType type, PointArray array, IntFunction<Cell> cells) {
    inputs.put(name, new Binding(type, array, array.room(type, name), cells));
    changed = true;
  }

  void output(String name, DataType type, PointArray array, IntFunction<Cell> cells) {
    outputs.put(name, new Binding(type, array, array.room(type, name), cells));
    changed = true;
  }

  /** Gets ready to copy these points, or throws if an array in use lacks them. */
  void prepare(int first, int count) {
    if (changed) {
      relink();
      changed = false;
    }
    if (first < 0 || count < 0) {
      throw new IndexOutOfBoundsException("cannot shade " + count + " points from " + first);
    }
    if (count > room - first) {
      throw new IndexOutOfBoundsException(
          "cannot shade "
              + count
              + " points from "
              + first
              + ": "
              + shortest
              + " has room for "
              + room);
    }
  }

  boolean readsClosures() {
    return readsClosures;
  }

  void copyIn(int first, int count) {
    for (int i = 0; outputsMayGoStale && i < out.length; i++) {
      out[i].clear(count);
    }
    for (Link link : in) {
      link.copyIn(first, count);
    }
  }

  void copyOut(int first, int count) {
    for (Link link : out) {
      link.copyOut(first, count);
    }
  }

  private void relink() {
    room = Integer.MAX_VALUE;
    shortest = "an int";
    readsClosures = outputs.values().stream().anyMatch(output -> output.type.holdsClosures());
    List<Link> links = new ArrayList<>();
    outputs.forEach(
        (name, output) -> {
          for (int component = 0; component < output.type.components(); component++) {
            links.add(link(name, output, component));
          }
        });
    out = links.toArray(Link[]::new);
    links.clear();
    inputs.forEach(
        (name, input) -> {
          for (int component = 0; component < input.type.components(); component++) {
            Cell cell = input.cellOfComponent.apply(component);
            if (columns.has(cell.root)
                || spareFloats.containsKey(cell)
                || spareInts.containsKey(cell)) {
              links.add(link(name, input, component));
            }
          }
        });
    in = links.toArray(Link[]::new);
  }

  private Link link(String name, Binding binding, int component) {
    if (binding.room < room) {
      room = binding.room;
      shortest = "the array of " + name;
    }
    Cell cell = binding.cellOfComponent.apply(component);
    boolean isUsed = columns.has(cell.root);
    return binding.array.link(
        component,
        () ->
            isUsed
                ? columns.floats(cell.root, cell.index)
                : spareFloats.computeIfAbsent(cell, _ -> FloatBuffer.allocate(capacity)),
        () ->
            isUsed
                ? columns.ints(cell.root, cell.index)
                : spareInts.computeIfAbsent(cell, _ -> IntBuffer.allocate(capacity)));
  }
}
