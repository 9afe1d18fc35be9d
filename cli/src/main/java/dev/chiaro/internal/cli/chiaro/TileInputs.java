package dev.chiaro.internal.cli.chiaro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chiaro.Shader;
import dev.chiaro.ShaderGroup;
import dev.chiaro.ShadingSystem;
import dev.chiaro.internal.bytes.ByteString;
import dev.chiaro.internal.lowering.color.ColorConfig;
import dev.chiaro.internal.lowering.group.LoweringOptions;
import dev.chiaro.internal.renderer.scene.Scene;
import dev.chiaro.internal.runtime.Internals;
import dev.chiaro.internal.runtime.ShadingOptions;
import dev.chiaro.internal.runtime.image.ImageSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Digests of all that decides a tile's pixels, which {@code chiaro merge} compares. What may differ
 * between the machines of a farm is left out: folders, line ends, and options that change no pixel.
 * Safe on many threads.
 */
final class TileInputs {
  /** Where each op of a {@code .oso} stands in its source. */
  private static final Pattern PLACE =
      Pattern.compile("%filename\\{\"(?:[^\"\\\\]|\\\\.)*+\"} |%line\\{-?[0-9]+} ");

  private static final Pattern TEXT_FILE = Pattern.compile("(?is).*\\.(xml|obj|geo)");
  private static final String BYTE_ORDER_MARK = ByteString.of("\ufeff").latin1();

  private final SortedMap<String, String> digests = new TreeMap<>();

  /** A tile of a UDIM set is met both with its set and on its own. */
  private final Map<Path, String> ofFiles = new HashMap<>();

  synchronized SortedMap<String, String> digests() {
    return new TreeMap<>(digests);
  }

  void options(ShadingSystem system) {
    ShadingOptions options = Internals.get().options(system);
    LoweringOptions lowering = options.lowering();
    ImageSettings images = options.images();
    add(
        "the options",
        Stream.of(
                lowering.flags().stream().map(Enum::name).sorted().toList(),
                lowering.colorSystem().name(),
                lowering.commonSpace(),
                options.interpolatesAll(),
                options.relaxedParameterTypes(),
                images.makesLevels(),
                images.spreadsGrey())
            .map(String::valueOf));
    // These have a digest of their own, so that stored tiles still agree on the other.
    ColorConfig config = images.colorConfig();
    add(
        "the options on images",
        Stream.of(images.flipsT() + " " + (config == null ? "" : config.identity())));
  }

  void group(ShaderGroup.Builder group) {
    add("the group", Stream.of(group.serialize()));
    shaders(IntStream.range(0, group.layerCount()).mapToObj(group::shader));
  }

  /** The scene's own file holds the values and connections of its groups. */
  void shaders(Scene scene) {
    shaders(
        scene.materials().stream()
            .flatMap(
                material ->
                    Stream.concat(
                        Stream.ofNullable(material.surface()),
                        Stream.ofNullable(material.displacement())))
            .flatMap(group -> group.layers().values().stream()));
  }

  private void shaders(Stream<Shader> shaders) {
    add(
        "the shaders",
        shaders
            .distinct()
            .map(shader -> PLACE.matcher(new String(shader.toOso(), ISO_8859_1)).replaceAll("")));
  }

  void scene(Path file) {
    add("the scene", Stream.of(digest(file)));
  }

  /**
   * Files are digested as they are first read, since one may be edited during a long render. A tile
   * that never reads a file does not depend on it.
   */
  void data(String name, List<Path> files) {
    String label = "the file \"" + name.replaceAll("[\r\n]", "?") + "\"";
    add(label, files.stream().map(file -> file.getFileName() + " " + digest(file)));
  }

  private synchronized void add(String label, Stream<String> parts) {
    if (!digests.containsKey(label)) {
      MessageDigest digest = newDigest();
      parts.forEach(part -> digest.update((part + "\0").getBytes(UTF_8)));
      digests.put(label, HexFormat.of().formatHex(digest.digest()));
    }
  }

  private synchronized String digest(Path file) {
    return ofFiles.computeIfAbsent(file, TileInputs::read);
  }

  private static String read(Path file) {
    MessageDigest digest = newDigest();
    try {
      if (!Files.isRegularFile(file)) {
        // What was read from a pipe here would be missing for the scene's reader.
        return "no plain file";
      } else if (TEXT_FILE.matcher(file.toString()).matches()) {
        try (BufferedReader text = Files.newBufferedReader(file, ISO_8859_1)) {
          for (String line = text.readLine(); line != null; line = text.readLine()) {
            digest.update((line.replace(BYTE_ORDER_MARK, "") + "\n").getBytes(ISO_8859_1));
          }
        }
      } else {
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      }
    } catch (IOException _) {
      return "unreadable";
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
