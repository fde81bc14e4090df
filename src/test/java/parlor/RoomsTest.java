package parlor;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.app.Services;
import parlor.base.HiddenNames;
import parlor.table.Journal;

/** The rooms of docs/architecture.md, and who may use whom. */
class RoomsTest {
  private static final JavaClasses SOURCE = new ClassFileImporter().importPath("target/classes");

  /** From the bottom up. A room's own packages stand in any order that has no cycle. */
  private static final List<String> ROOMS =
      List.of(
          "base",
          "process",
          "game",
          "games",
          "match",
          "table",
          "account",
          "play",
          "bots",
          "lobby",
          "rating",
          "tournament",
          "store",
          "net",
          "door",
          "app",
          "contest",
          "cli");

  private static final int MAX_FILES = 20;

  private static Stream<JavaClass> files() {
    return SOURCE.stream().filter(JavaClass::isTopLevelClass);
  }

  private static int floor(JavaClass type) {
    String name = type.getPackageName() + ".";
    return IntStream.range(0, ROOMS.size())
        .filter(floor -> name.startsWith("parlor." + ROOMS.get(floor) + "."))
        .findFirst()
        .orElse(-1);
  }

  @Test
  void everyClassIsInARoom() {
    assertThat(SOURCE).isNotEmpty().allMatch(type -> floor(type) >= 0);
  }

  @Test
  void aRoomUsesOnlyThoseBelowIt() {
    assertThat(SOURCE.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(use -> floor(use.getTargetClass()) > floor(use.getOriginClass()))
        .isEmpty();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("parlor.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void noPackageIsAHeap() {
    assertThat(files().collect(groupingBy(JavaClass::getPackageName, counting())))
        .allSatisfy((room, files) -> assertThat(files).as(room).isLessThanOrEqualTo(MAX_FILES));
  }

  /** Each built-in game has a folder to itself, and may have a Greedy of its own. */
  @Test
  void aNameMeansOneThing() {
    assertThat(
            files()
                .map(JavaClass::getSimpleName)
                .filter(name -> !List.of("Greedy", "Strong").contains(name)))
        .doesNotHaveDuplicates();
    // A room's own Settings are a part of the server's.
    assertThat(
            SOURCE.stream()
                .filter(JavaClass::isMemberClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("Settings")))
        .doesNotContainAnyElementsOf(files().map(JavaClass::getSimpleName).toList());
  }

  @Test
  void theManualListsEveryPackage() throws IOException {
    assertThat(Files.readString(Path.of("docs/architecture.md")))
        .contains(
            files()
                .map(type -> type.getPackageName().replaceFirst("^parlor\\.", ""))
                .filter(room -> !room.startsWith("games."))
                .distinct()
                .map(room -> "`" + room + "`")
                .toList());
  }

  /**
   * All others have its messages and its clocks' readings, which are values. The store is its
   * journal.
   */
  @Test
  void onlyPlayReachesATable() {
    noClasses()
        .that()
        .resideOutsideOfPackages("parlor.table..", "parlor.play", "parlor.app..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("parlor.table", "parlor.table.registry")
                .and(not(belongToAnyOf(Journal.class))))
        .check(SOURCE);
    noClasses()
        .that()
        .resideOutsideOfPackage("parlor.app")
        .should()
        .callMethod(Services.class, "tables")
        .check(SOURCE);
  }

  @Test
  void aMatchHasNoThreadAndNoWeakReference() {
    noClasses()
        .that()
        .resideInAPackage("parlor.match")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.util.concurrent", "java.lang.ref", "parlor.base.concurrent")
        .check(SOURCE);
  }

  /**
   * Two servers in one JVM share no state. The exceptions are the process's own: the reaper waits
   * for its end, and a native library is loaded into it once.
   */
  @Test
  void everyStaticFieldIsFinal() {
    assertThat(SOURCE.stream().flatMap(type -> type.getFields().stream()))
        .filteredOn(field -> field.getModifiers().contains(JavaModifier.STATIC))
        .filteredOn(field -> !field.getModifiers().contains(JavaModifier.FINAL))
        .map(JavaField::getFullName)
        .containsExactlyInAnyOrder(
            "parlor.process.Reaper.reaper", "parlor.store.sqlite.NativeLibrary.loaded");
  }

  @Test
  void doorsDoNotKnowEachOther() {
    slices()
        .matching("parlor.door.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(DescribedPredicate.alwaysTrue(), resideInAnyPackage("parlor.door.json"))
        .check(SOURCE);
  }

  @Test
  void gamesDoNotKnowEachOther() {
    slices()
        .matching("parlor.games.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(
            resideInAnyPackage("parlor.games.catalog"), DescribedPredicate.alwaysTrue())
        .ignoreDependency(
            resideInAnyPackage("parlor.games.chess..", "parlor.games.dicechess"),
            resideInAnyPackage("parlor.games.bitboard"))
        .check(SOURCE);
  }

  @Test
  void onlyTheWiringNamesTheStoreOrAGame() {
    classes()
        .that()
        .resideInAPackage("parlor.store..")
        .should()
        .onlyHaveDependentClassesThat()
        .resideInAnyPackage("parlor.store..", "parlor.app..", "parlor.cli..")
        .check(SOURCE);
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "parlor.games..", "parlor.app..", "parlor.cli..", "parlor.door.bot..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("parlor.games..")
        .check(SOURCE);
  }

  /** Any other instance would hide nothing, or miss the operator's changes. */
  @Test
  void onlyTheWiringMakesHiddenNames() {
    noClasses()
        .that()
        .resideOutsideOfPackages("parlor.app", "parlor.cli..")
        .and()
        .doNotBelongToAnyOf(HiddenNames.class)
        .should()
        .accessTargetWhere(
            target(owner(equivalentTo(HiddenNames.class))).and(target(nameMatching("<init>|none"))))
        .check(SOURCE);
  }

  @Test
  void onlyTheStoreSpeaksSql() {
    noClasses()
        .that()
        .resideOutsideOfPackage("parlor.store..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.jdbi..", "org.sqlite..")
        .check(SOURCE);
  }

  @Test
  void onlyNetNamesTheWebServer() {
    noClasses()
        .that()
        .resideOutsideOfPackages("parlor.net..", "parlor.app..", "parlor.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.undertow..", "org.xnio..")
        .check(SOURCE);
  }

  @Test
  void rulesAndTablesAreHandedTheirTime() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "parlor.game..",
            "parlor.games..",
            "parlor.match..",
            "parlor.table..",
            "parlor.play",
            "parlor.lobby",
            "parlor.rating",
            "parlor.tournament..")
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(Instant.class, "now")
        .check(SOURCE);
  }
}
