package dev.chiaro.internal.cli;

import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.Statistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/**
 * Ranks groups by what is left of them after folding. Scripts read these reports, so their form is
 * the reference's.
 */
public final class GroupCosts {
  /** The option that asks for the {@link #table}. As a constant, it leaves this class unloaded. */
  public static final String LEVEL = "statistics:level";

  /** The option that gives the length of the {@link #table}. */
  public static final String PLACES = "stat:rank_groups";

  private static final int USUAL_PLACES = 5;

  private record Measure(String title, String unit, ToIntFunction<Statistics> figure) {
    String key() {
      return "stat:compiled_" + title.toLowerCase(Locale.ROOT).replace(' ', '_');
    }
  }

  private static final List<Measure> MEASURES =
      List.of(
          new Measure("Active layers", "layers", Statistics::activeLayers),
          new Measure("Network depth", "depth", Statistics::networkDepth),
          new Measure("Texture ops", "ops", Statistics::textureOps),
          new Measure("Noise ops", "ops", Statistics::noiseOps));

  /** {@code layer} is the last one, by which people can tell groups of one name apart. */
  private record Place(String group, String layer, int figure) {}

  /** All groups by one measure: the costliest first, and equals by their names. */
  private record Ranking(Measure measure, List<Place> places) {
    String range() {
      int middle = (places.size() - 1) / 2;
      return "min=%s max=%s median=%s"
          .formatted(places.getLast().figure, places.getFirst().figure, places.get(middle).figure);
    }

    List<Place> costly() {
      return places.stream().filter(place -> place.figure > 0).toList();
    }
  }

  private final List<Ranking> rankings = new ArrayList<>();

  /** There must be at least one group. */
  public GroupCosts(List<ShaderGroup> groups) {
    List<Statistics> statistics = groups.stream().map(ShaderGroup::statistics).toList();
    for (Measure measure : MEASURES) {
      List<Place> places = new ArrayList<>();
      for (int i = 0; i < groups.size(); i++) {
        ShaderGroup group = groups.get(i);
        int figure = measure.figure.applyAsInt(statistics.get(i));
        places.add(new Place(group.name(), group.layers().lastEntry().getKey(), figure));
      }
      places.sort(Comparator.comparingInt(Place::figure).reversed().thenComparing(Place::group));
      rankings.add(new Ranking(measure, places));
    }
  }

  /** The highest figure of each measure, as {@code key=value} lines. */
  public String figures() {
    StringBuilder text = new StringBuilder();
    for (Ranking ranking : rankings) {
      text.append(ranking.measure.key() + "=" + ranking.places.getFirst().figure + "\n");
    }
    return text.toString();
  }

  /** The whole of each ranking, for scripts. */
  public String lines() {
    StringBuilder text = new StringBuilder();
    for (Ranking ranking : rankings) {
      String key = ranking.measure.key();
      List<Place> costly = ranking.costly();
      text.append("%s: %s top_count=%s\n".formatted(key, ranking.range(), costly.size()));
      for (int i = 0; i < costly.size(); i++) {
        Place place = costly.get(i);
        text.append("%s: top[%s]=%s \"%s\"\n".formatted(key, i, place.figure, place.group));
      }
    }
    return text.toString();
  }

  /** The top of each ranking, for people. */
  public String table(ShadingSystem system) {
    String chosen = system.options().get(PLACES);
    int length = chosen == null ? USUAL_PLACES : Math.max(0, Integer.parseInt(chosen));
    StringBuilder text = new StringBuilder("  Shader compilation stats, post-optimized:\n");
    for (Ranking ranking : rankings) {
      text.append("    " + ranking.measure.title + ": " + ranking.range() + "\n");
      text.append(ranking.costly().isEmpty() ? "" : "      Top shader groups:\n");
      for (Place place : ranking.costly().stream().limit(length).toList()) {
        String name = place.group.isEmpty() ? "<unnamed>" : place.group;
        text.append("      %6s %s  \"%s\"".formatted(place.figure, ranking.measure.unit, name));
        boolean isShared =
            ranking.places.stream().filter(other -> other.group.equals(place.group)).count() > 1;
        text.append(isShared ? " (last layer \"" + place.layer + "\")\n" : "\n");
      }
    }
    return text.toString();
  }
}
