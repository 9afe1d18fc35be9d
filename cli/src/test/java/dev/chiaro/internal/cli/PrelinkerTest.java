package dev.chiaro.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A class behaves the same once its switches and record methods are plain code. */
class PrelinkerTest {
  /**
   * Has each thing that is rewritten. It is loaded by itself, so it uses no other class of ours.
   */
  public record Sample(byte small, long large, float real, boolean flag, String text)
      implements Supplier<List<Object>> {
    public Sample() {
      this((byte) -1, 1L << 40, Float.NaN, true, null);
    }

    @Override
    public List<Object> get() {
      List<Object> seen = new ArrayList<>();
      for (Object other :
          Arrays.asList(
              new Sample(),
              new Sample((byte) 1, large, real, flag, text),
              new Sample(small, 0, real, flag, text),
              new Sample(small, large, 0, flag, text),
              new Sample(small, large, real, false, text),
              new Sample(small, large, real, flag, "x"),
              null,
              "",
              "long",
              1,
              1.5)) {
        seen.addAll(List.of(equals(other), Objects.hashCode(other), kind(other)));
      }
      return seen;
    }

    private static int kind(Object thing) {
      return switch (thing) {
        case null -> 0;
        case String text when text.isEmpty() -> 1;
        case CharSequence _ -> 2;
        case Integer _, Long _ -> 3;
        case Sample sample when sample.flag -> 4;
        default -> 5;
      };
    }
  }

  @Test
  void theRewrittenClassGivesTheSameAndLinksNothingButToString() throws Exception {
    byte[] rewritten;
    try (InputStream in = Sample.class.getResourceAsStream("PrelinkerTest$Sample.class")) {
      rewritten = Prelinker.prelink(in.readAllBytes());
    }
    List<String> linked =
        ClassFile.of().parse(rewritten).methods().stream()
            .flatMap(method -> method.code().orElseThrow().elementStream())
            .flatMap(
                element ->
                    element instanceof InvokeDynamicInstruction site
                        ? Stream.of(site.name().stringValue())
                        : Stream.empty())
            .toList();
    assertEquals(List.of("toString"), linked);

    ClassLoader alone =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) {
            return defineClass(name, rewritten, 0, rewritten.length);
          }
        };
    Supplier<?> copy =
        (Supplier<?>) alone.loadClass(Sample.class.getName()).getConstructor().newInstance();
    assertEquals(new Sample().get(), copy.get());
  }
}
