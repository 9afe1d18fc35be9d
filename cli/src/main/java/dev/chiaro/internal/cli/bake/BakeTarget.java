package dev.chiaro.internal.cli.bake;

import dev.chiaro.internal.frontend.diag.DiagnosticException;
import dev.chiaro.internal.texture.write.ImageFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The outputs that go into one file for each frame and UDIM tile.
 *
 * @param pattern the file's name, with {@code <UDIM>} and {@code ####} still in it
 */
public record BakeTarget(String pattern, List<BakedOutput> outputs) {
  private static final String OUTPUT = "<OUTPUT>";
  private static final String UDIM = "<UDIM>";
  private static final Pattern FRAME = Pattern.compile("#+(?=[^/]*$)");

  /** One name takes all the outputs. Several take one each, in order. */
  public static List<BakeTarget> assign(List<String> names, List<BakedOutput> outputs) {
    if (names.size() > 1 && names.size() != outputs.size()) {
      throw new DiagnosticException(
          "there are "
              + names.size()
              + " of -o, so there must be as many of --output, not "
              + outputs.size());
    }
    Map<String, List<BakedOutput>> byName = new LinkedHashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      BakedOutput output = outputs.get(i);
      String name = names.get(names.size() > 1 ? i : 0).replace(OUTPUT, output.name());
      List<BakedOutput> sharing = byName.computeIfAbsent(name, _ -> new ArrayList<>());
      if (sharing.stream().anyMatch(other -> other.name().equals(output.name()))) {
        throw new DiagnosticException(
            "the output '" + output.name() + "' goes to \"" + name + "\" twice");
      }
      sharing.add(output);
      if (sharing.size() > 1 && ImageFormat.of(Path.of(name)) != ImageFormat.EXR) {
        throw new DiagnosticException(
            "cannot write several outputs to \""
                + name
                + "\": put "
                + OUTPUT
                + " in the name, give each a -o, or use .exr");
      }
    }
    return byName.entrySet().stream()
        .map(entry -> new BakeTarget(entry.getKey(), List.copyOf(entry.getValue())))
        .toList();
  }

  /** Refuses a name that would be the same for several tiles or frames. */
  public void requireRoom(List<Integer> tiles, List<AnimationFrame> frames) {
    if (tiles.size() > 1 && !pattern.contains(UDIM)) {
      throw new DiagnosticException(
          "the mesh lies in the UDIM tiles "
              + tiles
              + ", so \""
              + pattern
              + "\" needs "
              + UDIM
              + " in its name, or --udim must choose one");
    } else if (frames.size() > 1 && !FRAME.matcher(pattern).find()) {
      throw new DiagnosticException(
          "there are " + frames.size() + " frames, so \"" + pattern + "\" needs #### in its name");
    }
  }

  public Path file(AnimationFrame frame, int tile) {
    String name = pattern.replace(UDIM, Integer.toString(tile));
    Integer number = frame.number();
    return Path.of(
        number == null
            ? name
            : FRAME
                .matcher(name)
                .replaceAll(
                    marks ->
                        String.format(Locale.ROOT, "%0" + marks.group().length() + "d", number)));
  }
}
