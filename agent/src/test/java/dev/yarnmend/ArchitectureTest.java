package dev.yarnmend;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  /** A package may use those on lower rows only. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("cli"),
          List.of("hook"),
          List.of("restart"),
          List.of("report"),
          List.of("plan"),
          List.of("rules", "target"),
          List.of("queues", "catalogue"),
          List.of("settings"),
          List.of("cluster"),
          List.of("config"));

  @Test
  void packagesDependOneWay() {
    List<String> above = new ArrayList<>();
    for (List<String> row : ROWS) {
      above.addAll(row);
      for (String name : row) {
        String[] forbidden =
            above.stream()
                .filter(other -> !other.equals(name))
                .map(other -> "dev.yarnmend." + other + "..")
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage("dev.yarnmend." + name + "..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .allowEmptyShould(true)
            .check(CLASSES);
      }
    }
    slices().matching("dev.yarnmend.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void rulesDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage("dev.yarnmend.rules..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.nio\\.file\\.Files|java\\.io\\.(File\\w*|PrintStream)|java\\.net\\.(URL|Socket|InetAddress)|java\\.lang\\.(System|ProcessBuilder|Runtime)")
        .check(CLASSES);
  }

  @Test
  void hookDoesNotLoadTheCommandLineLibrary() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.yarnmend.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }
}
