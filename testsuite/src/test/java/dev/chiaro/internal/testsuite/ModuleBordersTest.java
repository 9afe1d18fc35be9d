package dev.chiaro.internal.testsuite;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Holds each module to the others that it may use. Maven alone would allow any transitive use. */
class ModuleBordersTest {
  private static final String ROOT = "dev.chiaro.internal.";

  /** Each module's package, and the packages that it may use. */
  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "ir", Set.of(),
          "passes", Set.of("ir"),
          "shaders", Set.of(),
          "frontend", Set.of("ir", "shaders"),
          "runtime", Set.of("ir", "passes", "shaders", "frontend"),
          "batched", Set.of("ir", "passes", "runtime"),
          "cli", Set.of("ir", "passes", "shaders", "frontend", "runtime", "batched"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.chiaro");

  @Test
  void eachModuleUsesOnlyThoseBelowIt() {
    Set<String> crossings = new TreeSet<>();
    for (JavaClass origin : CLASSES) {
      String from = moduleOf(origin);
      for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
        String to = moduleOf(dependency.getTargetClass());
        if (!to.isEmpty()
            && !to.equals(from)
            && !MAY_USE.getOrDefault(from, Set.of()).contains(to)) {
          crossings.add(dependency.getDescription());
        }
      }
    }
    assertEquals(List.of(), List.copyOf(crossings));
  }

  @Test
  void everyClassIsInternal() {
    classes().should().resideInAPackage(ROOT + ".").check(CLASSES);
  }

  @Test
  void onlyTheWideBackEndUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "batched..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(CLASSES);
  }

  /** The first name after the root package, or empty for a class that is not ours. */
  private static String moduleOf(JavaClass type) {
    String name = type.getPackageName() + ".";
    return name.startsWith(ROOT)
        ? name.substring(ROOT.length(), name.indexOf('.', ROOT.length()))
        : "";
  }
}
