package dev.chiaro.internal.testsuite;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Holds each module to the others that it may use. Maven alone would allow any transitive use. */
class ModuleBordersTest {
  private static final String API = "dev.chiaro";
  private static final String ROOT = "dev.chiaro.internal.";

  /** Each module's package, and the packages that it may use beside {@code bytes}. */
  private static final Map<String, Set<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("ir", Set.of()),
          Map.entry("passes", Set.of("ir")),
          Map.entry("shaders", Set.of()),
          Map.entry("frontend", Set.of("shaders")),
          Map.entry("lowering", Set.of("ir", "passes", "shaders", "frontend")),
          Map.entry("runtime", Set.of("ir", "passes", "shaders", "frontend", "lowering")),
          Map.entry("x86", Set.of("ir", "passes", "runtime")),
          Map.entry("batched", Set.of("ir", "passes", "runtime")),
          Map.entry("texture", Set.of("ir", "frontend", "lowering", "runtime")),
          Map.entry("optix", Set.of("ir", "passes", "frontend", "lowering", "runtime")),
          Map.entry("capi", Set.of("ir", "frontend", "lowering", "runtime", "x86")),
          Map.entry("renderer", Set.of("runtime")),
          Map.entry("tools", Set.of("ir", "passes", "frontend", "lowering", "runtime", "batched")),
          Map.entry(
              "cli",
              Set.of(
                  "capi",
                  "optix",
                  "tools",
                  "renderer",
                  "texture",
                  "ir",
                  "passes",
                  "shaders",
                  "frontend",
                  "lowering",
                  "runtime")));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/internal/testing/"))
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
            && !to.equals("bytes")
            && !MAY_USE.getOrDefault(from, Set.of()).contains(to)) {
          crossings.add(dependency.getDescription());
        }
      }
    }
    assertEquals(List.of(), List.copyOf(crossings));
  }

  @Test
  void theRendererUsesOnlyThePublicApiAndTheDoorForKernels() {
    classes()
        .that()
        .resideInAPackage(ROOT + "renderer..")
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(ROOT + "renderer..", ROOT + "runtime.kernel")
                .or(JavaClass.Predicates.resideOutsideOfPackage(ROOT + ".")))
        .check(CLASSES);
  }

  /**
   * Only the subcommands that show or export code may know how it is made. None runs it by itself.
   */
  @Test
  void theCommandsAndToolsShadeThroughThePublicApi() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "cli..", ROOT + "tools..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            ".*\\.runtime\\.(BatchContext|service\\..*|closure\\..*|image\\.Images|cloud\\..*)")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(ROOT + "cli..")
        .and()
        .haveNameNotMatching(".*\\.(Emit|Opt|Main)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            ".*\\.(ir\\..*|optix\\..*|runtime\\.CompiledGroup|GroupSpec|GroupBuilder)")
        .check(CLASSES);
  }

  @Test
  void everyClassIsInternalOrOfTheApi() {
    classes().should().resideInAnyPackage(API, ROOT + ".").check(CLASSES);
  }

  @Test
  void theApiShowsNoInternalType() {
    Set<String> leaks = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      if (!type.getPackageName().equals(API) || !isVisible(type)) {
        continue;
      }
      List<JavaType> shown = new ArrayList<>(type.getInterfaces());
      type.getSuperclass().ifPresent(shown::add);
      for (JavaMember member : type.getMembers()) {
        if (isVisible(member) && member instanceof JavaField field) {
          shown.add(field.getType());
        } else if (isVisible(member) && member instanceof JavaCodeUnit code) {
          shown.add(code.getReturnType());
          shown.addAll(code.getParameterTypes());
          shown.addAll(code.getExceptionTypes());
        }
      }
      shown.stream()
          .flatMap(used -> used.getAllInvolvedRawTypes().stream())
          .filter(used -> used.getPackageName().startsWith(ROOT))
          .forEach(used -> leaks.add(type.getName() + " shows " + used.getName()));
    }
    assertEquals(List.of(), List.copyOf(leaks));
  }

  @Test
  void theApiHasNoRecordAndNoClassToExtend() {
    classes()
        .that()
        .resideInAPackage(API)
        .and()
        .arePublic()
        .and()
        .areNotInterfaces()
        .should()
        .haveModifier(JavaModifier.FINAL)
        .andShould()
        .notBeRecords()
        .check(CLASSES);
  }

  private static boolean isVisible(HasModifiers item) {
    return item.getModifiers().contains(JavaModifier.PUBLIC)
        || item.getModifiers().contains(JavaModifier.PROTECTED);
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

  /** The module of the API or the first name after the root package; empty if not ours. */
  private static String moduleOf(JavaClass type) {
    if (type.getPackageName().equals(API)) {
      return "runtime";
    }
    String name = type.getPackageName() + ".";
    return name.startsWith(ROOT)
        ? name.substring(ROOT.length(), name.indexOf('.', ROOT.length()))
        : "";
  }
}
