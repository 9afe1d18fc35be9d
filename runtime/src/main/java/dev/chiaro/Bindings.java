package dev.chiaro;

import dev.chiaro.PointArray.Link;
import dev.chiaro.internal.ir.exec.Columns;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final Map<Cell, Object> spares = new HashMap<>();

  private boolean changed;
  private Link[] in = {};
  private Link[] out = {};
  private Object[] toClear = {};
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
    for (Object column : toClear) {
      if (column instanceof float[] floats) {
        Arrays.fill(floats, 0, count, 0);
      } else {
        Arrays.fill((int[]) column, 0, count, 0);
      }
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
    List<Object> cleared = new ArrayList<>();
    List<Link> links = new ArrayList<>();
    outputs.forEach(
        (name, output) -> {
          for (int component = 0; component < output.type.components(); component++) {
            Cell cell = output.cellOfComponent.apply(component);
            Object column = column(cell, output.type);
            links.add(link(name, output, component, column));
            if (outputsMayGoStale) {
              cleared.add(column);
            }
          }
        });
    out = links.toArray(Link[]::new);
    toClear = cleared.toArray();
    links.clear();
    inputs.forEach(
        (name, input) -> {
          for (int component = 0; component < input.type.components(); component++) {
            Cell cell = input.cellOfComponent.apply(component);
            if (columns.has(cell.root) || spares.containsKey(cell)) {
              links.add(link(name, input, component, column(cell, input.type)));
            }
          }
        });
    in = links.toArray(Link[]::new);
  }

  private Link link(String name, Binding binding, int component, Object column) {
    if (binding.room < room) {
      room = binding.room;
      shortest = "the array of " + name;
    }
    return binding.array.link(component, column);
  }

  private Object column(Cell cell, DataType type) {
    if (columns.has(cell.root)) {
      return type.holdsFloats()
          ? columns.floats(cell.root, cell.index)
          : columns.ints(cell.root, cell.index);
    }
    return spares.computeIfAbsent(
        cell, _ -> type.holdsFloats() ? new float[capacity] : new int[capacity]);
  }
}
