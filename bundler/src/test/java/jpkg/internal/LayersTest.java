package jpkg.internal;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.List;
import java.util.Set;
import jpkg.internal.vfs.Content;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The design of docs/architecture.md, held against the classes of every module. */
class LayersTest {
  /** A package may use only those on later lines. */
  private static final List<Set<String>> ORDER =
      List.of(
          Set.of("cli"),
          Set.of("api"),
          Set.of("pipeline"),
          Set.of("release", "signing"),
          Set.of("inspect"),
          Set.of("config", "walker", "packer", "producer"),
          Set.of("model"),
          Set.of("format"),
          Set.of("resolve"),
          Set.of("scan", "glob", "json"),
          Set.of("fetch", "vfs"),
          Set.of("diagnostics"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-"))
          .importPackages("jpkg");

  @Test
  void everyPackageHasItsPlace() {
    assertThat(CLASSES.stream().map(LayersTest::layerOf).distinct())
        .containsExactlyInAnyOrderElementsOf(ORDER.stream().flatMap(Set::stream).toList());
  }

  @Test
  void aPackageUsesOnlyThoseBelowIt() {
    assertThat(
            CLASSES.stream()
                .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("jpkg."))
                .filter(
                    use -> !mayUse(layerOf(use.getOriginClass()), layerOf(use.getTargetClass())))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "walker, config",
    "packer, walker",
    "producer, packer",
    "model, walker",
    "pipeline, api"
  })
  void theOrderForbids(String user, String used) {
    assertThat(mayUse(user, used)).isFalse();
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("jpkg.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /** {@link Content} alone names its implementations, in its factory methods. */
  @Test
  void classesFormNoCycle() {
    var byFile =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""));
          }

          @Override
          public String getDescription() {
            return "top-level classes";
          }
        };
    slices()
        .assignedFrom(byFile)
        .should()
        .beFreeOfCycles()
        .ignoreDependency(equivalentTo(Content.class), alwaysTrue())
        .check(CLASSES);
  }

  private static boolean mayUse(String user, String used) {
    return user.equals(used) || lineOf(user) < lineOf(used);
  }

  private static int lineOf(String layer) {
    return ORDER.indexOf(
        ORDER.stream().filter(line -> line.contains(layer)).findFirst().orElseThrow());
  }

  private static String layerOf(JavaClass type) {
    return type.getPackageName().replaceFirst("jpkg\\.(?:internal\\.)?(\\w+).*", "$1");
  }
}
