package dev.chiaro.internal.renderer.kernel;

import dev.chiaro.Backend;
import dev.chiaro.internal.renderer.scene.Settings;
import dev.chiaro.internal.runtime.kernel.BlockKernel;
import dev.chiaro.internal.runtime.kernel.KernelCompiler;
import dev.chiaro.internal.runtime.kernel.WordBlock;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The build step that compiles the kernels to IR text, and integrates the tables of albedo. */
public final class KernelBuilder {
  static final String ALBEDOS = "albedos.bin";

  private KernelBuilder() {}

  /** Takes the module's folder, and the root of the folder of classes to write into. */
  public static void main(String[] arguments) throws IOException {
    Map<String, String> texts = compile(Path.of(arguments[0]), "");
    Path folder = Path.of(arguments[1], KernelBuilder.class.getPackageName().replace('.', '/'));
    Files.createDirectories(folder);
    for (TracerKernel kernel : TracerKernel.values()) {
      Files.writeString(
          folder.resolve(kernel.function() + ".ir"),
          Objects.requireNonNull(texts.get(kernel.function())));
    }
    for (Map.Entry<String, String> text :
        compile(Path.of(arguments[0]), "#define ON_DEVICE\n", "").entrySet()) {
      Files.writeString(folder.resolve(text.getKey() + ".ir"), text.getValue());
    }
    Files.write(folder.resolve(ALBEDOS), albedos(Objects.requireNonNull(texts.get("tabulate"))));
  }

  /** Compiles the module's kernels, and any that the text after them adds. */
  public static Map<String, String> compile(Path module, String more) {
    return compile(module, "", more);
  }

  private static Map<String, String> compile(Path module, String before, String more) {
    StringBuilder source = new StringBuilder(before);
    for (Class<?> group : Layout.class.getClasses()) {
      for (Field field : group.getFields()) {
        try {
          define(source, group.getSimpleName(), field.getName(), field.getInt(null));
        } catch (IllegalAccessException e) {
          throw new LinkageError("a constant of the layout is not public", e);
        }
      }
    }
    for (ClosureKind kind : ClosureKind.values()) {
      define(source, "CLOSURE", kind.name(), kind.id());
    }
    for (Settings.View view : Settings.View.values()) {
      define(source, "VIEW", view.name(), SceneMemory.numberOf(view));
    }
    return KernelCompiler.compile(
        source + "#include \"tracer.osl\"\n" + more,
        List.of(
            module.resolve("src/main/osl"),
            module.resolve("../shaders/src/main/resources/dev/chiaro/shaders/library")));
  }

  private static void define(StringBuilder source, String group, String name, int value) {
    source.append("#define " + group.toUpperCase(Locale.ROOT) + "_" + name + " " + value + "\n");
  }

  /**
   * Runs the kernel for each layer. All back ends give the same bits, and bytecode runs anywhere.
   */
  private static byte[] albedos(String text) {
    int cells = Layout.Table.COSINES * Layout.Table.ROUGHNESSES;
    int indices = Layout.Table.INDICES;
    WordBlock block = new WordBlock(5 * cells);
    FloatBuffer columns =
        block.memory().asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
    BlockKernel.Runner runner =
        new BlockKernel(text, new int[] {0, cells, 0, 0}, Backend.BYTECODE).newRunner(block, block);
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * Layout.Table.WORDS);
    FloatBuffer tables = bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    for (int layer = 0; layer < 2 * indices; layer++) {
      for (int cell = 0; cell < cells; cell++) {
        int row = cell / Layout.Table.COSINES;
        columns.put(cell, (cell % Layout.Table.COSINES) / (Layout.Table.COSINES - 1f));
        columns.put(cells + cell, row / (Layout.Table.ROUGHNESSES - 1f));
        columns.put(2 * cells + cell, (layer % indices) / (indices - 1f));
        columns.put(3 * cells + cell, layer < indices ? 0 : 1);
      }
      runner.run(cells, 0, 0);
      tables.put((Layout.Table.COAT + layer) * cells, columns, cells, cells);
      tables.put((Layout.Table.GLASS + layer) * cells, columns, 2 * cells, cells);
      tables.put((Layout.Table.THROUGH + layer) * cells, columns, 3 * cells, cells);
      if (layer == 0) {
        tables.put(Layout.Table.MIRROR * cells, columns, 0, cells);
        tables.put(Layout.Table.SHEEN * cells, columns, 4 * cells, cells);
      }
    }
    return bytes.array();
  }
}
