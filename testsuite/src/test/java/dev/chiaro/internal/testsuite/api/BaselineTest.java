package dev.chiaro.internal.testsuite.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.chiaro.internal.cli.chiaro.Chiaro;
import dev.chiaro.internal.cli.chiaro.Completion;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the public classes, the commands and their flags to {@code api-baseline.txt}. All that it
 * lists must still be there. {@code -Dchiaro.update=true} records additions, and removes nothing.
 */
class BaselineTest {
  private static final Path BASELINE = Path.of("../api-baseline.txt");

  /** The interfaces that were released as Chiaro's alone to implement, and to add to. */
  private static final Pattern OURS_TO_IMPLEMENT =
      Pattern.compile("dev\\.chiaro\\.(Datum|Ray|TextureLookup):");

  @Test
  void nothingThatWasReleasedHasGoneOrChanged() throws Exception {
    Set<String> recorded = new TreeSet<>(Files.readAllLines(BASELINE));
    Set<String> present = new TreeSet<>();
    ClassFileImporter importer =
        new ClassFileImporter().withImportOption(place -> !place.contains("/dev/chiaro/internal/"));
    for (JavaClass type : importer.importPackagesOf(dev.chiaro.ShadingSystem.class)) {
      if (type.getPackageName().equals("dev.chiaro")) {
        present.addAll(describe(type.reflect()));
      }
    }
    for (String command : Completion.DROP_INS) {
      Completion.flagsOf(command).forEach(flag -> present.add(command + " " + flag));
    }
    for (String name : Chiaro.SUBCOMMANDS) {
      Completion.flagsOf("chiaro", name)
          .forEach(flag -> present.add("chiaro " + name + " " + flag));
    }
    assertEquals(List.of(), breaks(recorded, present));
    if (Boolean.getBoolean("chiaro.update")) {
      Files.write(BASELINE, present);
    } else {
      assertTrue(recorded.size() > 300, "the baseline has been emptied");
    }
  }

  public interface Old {
    int kept();

    default void optional() {}

    void changed(List<String> names);
  }

  public interface Grown {
    int kept();

    default void optional() {}

    void changed(List<String> names);

    default void added() {}
  }

  public interface Broken {
    int kept();

    void optional();

    void changed(List<Integer> names);
  }

  @Test
  void additionsPassAndChangesDoNot() {
    assertEquals(List.of(), breaks(sample(Old.class), sample(Grown.class)));
    assertEquals(
        List.of(
            "gone: T: public abstract void changed(java.util.List<java.lang.String>)",
            "gone: T: public default void optional()",
            "hosts must now implement T: public abstract void"
                + " changed(java.util.List<java.lang.Integer>)",
            "hosts must now implement T: public abstract void optional()"),
        breaks(sample(Old.class), sample(Broken.class)));
  }

  private static Set<String> sample(Class<?> type) {
    return describe(type).stream()
        .map(line -> line.replace(type.getName(), "T"))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static List<String> breaks(Set<String> recorded, Set<String> present) {
    Stream<String> gone = recorded.stream().filter(line -> !present.contains(line));
    Stream<String> demanded =
        present.stream()
            .filter(line -> line.contains(": public abstract ") && !recorded.contains(line))
            .filter(line -> recorded.contains(line.substring(0, line.indexOf(':')) + ": interface"))
            .filter(line -> !OURS_TO_IMPLEMENT.matcher(line).lookingAt());
    return Stream.concat(
            gone.map("gone: "::concat), demanded.map("hosts must now implement "::concat))
        .toList();
  }

  /** A line for each fact that a program may rely on. */
  private static List<String> describe(Class<?> type) {
    if (!Modifier.isPublic(type.getModifiers())) {
      return List.of();
    }
    List<String> facts = new ArrayList<>();
    facts.add(type.isEnum() ? "enum" : type.isInterface() ? "interface" : "class");
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(
            parent ->
                !parent.equals(Object.class) && !parent.getTypeName().startsWith("java.lang.Enum"))
        .forEach(parent -> facts.add("is a " + parent.getTypeName()));
    Stream.of(type.getConstructors()).map(Constructor::toGenericString).forEach(facts::add);
    Stream.of(type.getFields()).map(Field::toGenericString).forEach(facts::add);
    Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
        .map(Method::toGenericString)
        .forEach(facts::add);
    return facts.stream()
        .map(
            fact ->
                type.getName()
                    + ": "
                    + fact.replace(type.getName() + ".", "").replace("synchronized ", ""))
        .toList();
  }
}
