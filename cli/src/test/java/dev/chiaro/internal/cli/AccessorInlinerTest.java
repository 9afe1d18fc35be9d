package dev.chiaro.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Classes behave the same once they read the fields of records. */
class AccessorInlinerTest {
  /** Only the first two accessors are plain. */
  public record Sample(long plain, String text, int doubled, int crossed) {
    @Override
    public int doubled() {
      return 2 * doubled;
    }

    @Override
    public int crossed() {
      return doubled;
    }
  }

  public static final class Reader implements Supplier<List<Object>> {
    @Override
    public List<Object> get() {
      Sample sample = new Sample(1, "two", 3, 4);
      return List.of(sample.plain(), sample.text(), sample.doubled(), sample.crossed());
    }
  }

  @Test
  void onlyAccessorsThatReturnTheirFieldAreReplaced() throws Exception {
    AccessorInliner inliner = new AccessorInliner();
    inliner.learn(classFile(Sample.class));
    byte[] reader = inliner.inline(classFile(Reader.class));
    List<String> called =
        ClassFile.of().parse(reader).methods().stream()
            .flatMap(method -> method.code().orElseThrow().elementList().stream())
            .filter(InvokeInstruction.class::isInstance)
            .map(InvokeInstruction.class::cast)
            .filter(call -> call.owner().asInternalName().endsWith("$Sample"))
            .map(call -> call.name().stringValue())
            .toList();
    assertEquals(List.of("<init>", "doubled", "crossed"), called);

    Map<String, byte[]> files =
        Map.of(
            Reader.class.getName(),
            reader,
            Sample.class.getName(),
            inliner.inline(classFile(Sample.class)));
    ClassLoader alone =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file = files.get(name);
            if (file == null) {
              throw new ClassNotFoundException(name);
            }
            return defineClass(name, file, 0, file.length);
          }
        };
    Supplier<?> copy =
        (Supplier<?>) alone.loadClass(Reader.class.getName()).getConstructor().newInstance();
    assertEquals(List.of(1L, "two", 6, 3), copy.get());
  }

  private static byte[] classFile(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }
}
