package dev.chiaro.internal.optix.ptx;

import dev.chiaro.internal.ir.Root;
import dev.chiaro.internal.ir.Space;
import dev.chiaro.internal.optix.lower.DeviceModule;
import dev.chiaro.internal.optix.lower.Question;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where each root of a lowered module lies on the device. */
public final class DeviceLayout {
  /** A root's first byte in an area. */
  public record Place(Root root, MemoryArea area, int offset) {}

  private final Map<Root, Place> places = new HashMap<>();
  private final Map<MemoryArea, List<Place>> members = new EnumMap<>(MemoryArea.class);
  private final List<Root> tables = new ArrayList<>();

  DeviceLayout(DeviceModule module) {
    for (Question question : module.questions()) {
      for (Root answer : question.answers()) {
        places.put(
            answer,
            append(answer, question.isPerPoint() ? MemoryArea.USERDATA : MemoryArea.ANSWERS));
      }
    }
    Map<String, Integer> globals = Abi.globals();
    for (Root root : module.code().roots()) {
      Integer global = globals.get(root.name());
      if (root.space() == Space.CONSTANT) {
        tables.add(root);
      } else if (global != null && root.space().isInterface()) {
        placeGlobal(root, global);
      } else if (!places.containsKey(root)) {
        places.put(root, append(root, areaOf(root)));
      }
    }
  }

  private static MemoryArea areaOf(Root root) {
    return switch (root.space()) {
      case GROUP, LOCAL -> MemoryArea.GROUPDATA;
      case OUTPUT -> MemoryArea.OUTPUTS;
      case UNIFORM -> MemoryArea.INTERACTIVE;
      case INPUT -> MemoryArea.USERDATA;
      case CONSTANT -> throw new IllegalArgumentException("a table lies in no area");
    };
  }

  private void placeGlobal(Root root, int offset) {
    Place place = new Place(root, MemoryArea.GLOBALS, offset);
    places.put(root, place);
    if (root.space() == Space.INPUT) {
      members.computeIfAbsent(MemoryArea.GLOBALS, _ -> new ArrayList<>()).add(place);
    } else {
      append(root, MemoryArea.WRITTEN);
    }
  }

  private Place append(Root root, MemoryArea area) {
    Place place =
        new Place(root, area, ByteLayout.align(end(area), ByteLayout.alignment(root.layout())));
    members.computeIfAbsent(area, _ -> new ArrayList<>()).add(place);
    return place;
  }

  private int end(MemoryArea area) {
    List<Place> placed = in(area);
    return placed.isEmpty()
        ? 0
        : placed.getLast().offset + ByteLayout.of(placed.getLast().root.layout());
  }

  /** What lies in an area. Of the globals these are the inputs, in the order of a launch's. */
  public List<Place> in(MemoryArea area) {
    return members.getOrDefault(area, List.of());
  }

  /** An area's size, which is also the distance from one point's to the next. */
  public int bytes(MemoryArea area) {
    int alignment =
        in(area).stream()
            .mapToInt(place -> ByteLayout.alignment(place.root.layout()))
            .max()
            .orElse(1);
    return ByteLayout.align(end(area), alignment);
  }

  /** The size of a launch's parameters. */
  public int launchBytes() {
    return Abi.LAUNCH_INPUTS + Abi.INPUT_BYTES * in(MemoryArea.GLOBALS).size();
  }

  /** Whether a launch must bring a buffer for the group data. */
  public boolean needsGroupBuffer() {
    return bytes(MemoryArea.GROUPDATA) > Abi.MOST_STACK_BYTES;
  }

  /** How much of that buffer each point takes. */
  public int groupBufferBytes() {
    return needsGroupBuffer() ? bytes(MemoryArea.GROUPDATA) : 0;
  }

  /** Where code finds a root that is not a constant table. */
  Place of(Root root) {
    return Objects.requireNonNull(places.get(root));
  }

  List<Root> tables() {
    return tables;
  }
}
