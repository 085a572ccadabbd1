package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.jvm.JavaOptions;
import dev.yarnmend.testing.Outside;
import dev.yarnmend.testing.RuleCase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table of options that a Java release refuses, against the releases at hand. */
class JavaOptionsIT {
  private static final List<String> OPTIONS =
      List.of(
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "-Xlog:gc",
          "-XX:+PrintGCDateStamps",
          "-XX:+PrintGCDetails",
          "-XX:NumberOfGCLogFiles=2",
          "-XX:+UseParNewGC",
          "-XX:+UseConcMarkSweepGC",
          "-XX:CMSInitiatingOccupancyFraction=70",
          "-XX:MaxPermSize=128m",
          "-XX:+UseBiasedLocking",
          "-XX:+UseG1GC",
          "-Djava.ext.dirs=/x",
          "-d64");

  @ParameterizedTest
  @CsvSource({"JAVA8_HOME, 8", "'', 17", "JAVA25_HOME, 25"})
  void refusedOptionsAreThoseOfTheRealJava(String variable, int release) {
    Path home =
        variable.isEmpty() ? Path.of(System.getProperty("java.home")) : Outside.tool(variable);
    assumeTrue(
        !variable.isEmpty() || Runtime.version().feature() == release,
        home + " is not Java " + release);

    assertThat(JavaOptions.rejected(String.join(" ", OPTIONS), release))
        .isEqualTo(
            OPTIONS.stream()
                .filter(
                    option ->
                        Child.run(Map.of(), home.resolve("bin/java"), option, "-version").status()
                            != 0)
                .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-Xmx2048", "-Xmx1.5g", "-Xmx64mb", "-xmx64m", "-Xmx67108864", "-Xmx65536K"})
  void malformedHeapsAreThoseThatTheRealJavaRefuses(String option) {
    boolean refused =
        Child.run(
                    Map.of(),
                    Path.of(System.getProperty("java.home"), "bin/java"),
                    option,
                    "-version")
                .status()
            != 0;

    assertThat(
            RuleCase.rule("heap-option-malformed").on("mapreduce.map.java.opts", option).findings())
        .hasSize(refused ? 1 : 0);
  }
}
