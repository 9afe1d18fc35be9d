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
public final class Layout {
  /** A root's first byte in an area. */
  public record Place(Root root, Area area, int offset) {}

  private final Map<Root, Place> places = new HashMap<>();
  private final Map<Area, List<Place>> members = new EnumMap<>(Area.class);
  private final List<Root> tables = new ArrayList<>();

  Layout(DeviceModule module) {
    for (Question question : module.questions()) {
      for (Root answer : question.answers()) {
        places.put(answer, append(answer, question.isPerPoint() ? Area.USERDATA : Area.ANSWERS));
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

  private static Area areaOf(Root root) {
    return switch (root.space()) {
      case GROUP, LOCAL -> Area.GROUPDATA;
      case OUTPUT -> Area.OUTPUTS;
      case UNIFORM -> Area.INTERACTIVE;
      case INPUT -> Area.USERDATA;
      case CONSTANT -> throw new IllegalArgumentException("a table lies in no area");
    };
  }

  private void placeGlobal(Root root, int offset) {
    Place place = new Place(root, Area.GLOBALS, offset);
    places.put(root, place);
    if (root.space() == Space.INPUT) {
      members.computeIfAbsent(Area.GLOBALS, _ -> new ArrayList<>()).add(place);
    } else {
      append(root, Area.WRITTEN);
    }
  }

  private Place append(Root root, Area area) {
    Place place = new Place(root, area, Bytes.align(end(area), Bytes.alignment(root.layout())));
    members.computeIfAbsent(area, _ -> new ArrayList<>()).add(place);
    return place;
  }

  private int end(Area area) {
    List<Place> placed = in(area);
    return placed.isEmpty()
        ? 0
        : placed.getLast().offset + Bytes.of(placed.getLast().root.layout());
  }

  /** What lies in an area. Of the globals these are the inputs, in the order of a launch's. */
  public List<Place> in(Area area) {
    return members.getOrDefault(area, List.of());
  }

  /** An area's size, which is also the distance from one point's to the next. */
  public int bytes(Area area) {
    int alignment =
        in(area).stream().mapToInt(place -> Bytes.alignment(place.root.layout())).max().orElse(1);
    return Bytes.align(end(area), alignment);
  }

  /** The size of a launch's parameters. */
  public int launchBytes() {
    return Abi.LAUNCH_INPUTS + Abi.INPUT_BYTES * in(Area.GLOBALS).size();
  }

  /** Whether a launch must bring a buffer for the group data. */
  public boolean needsGroupBuffer() {
    return bytes(Area.GROUPDATA) > Abi.MOST_STACK_BYTES;
  }

  /** Where code finds a root that is not a constant table. */
  Place of(Root root) {
    return Objects.requireNonNull(places.get(root));
  }

  List<Root> tables() {
    return tables;
  }
}
