package dev.yarnmend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckTest extends CommandCase {
  @Test
  void diagnosticHasThePlaceTheMarkedValueAndTheCure() {
    Result result = run("check");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .isEqualTo(
            """
            target: %s
            hadoop: 3.4.3 (--hadoop)
            distribution: apache (assumed: no vendor's paths in the files)
            roles: all (assumed; --role names one)

            error[whitelist-entry-padded]: the whitelist is not trimmed, so containers do not get HADOOP_HOME
              --> yarn-site.xml:5, yarn.nodemanager.env-whitelist, for nodemanager
               | JAVA_HOME, HADOOP_HOME,PATH,LANG,TZ
               |           ^^^^^^^^^^^^
            help: Remove the white space
              - JAVA_HOME, HADOOP_HOME,PATH,LANG,TZ
              + JAVA_HOME,HADOOP_HOME,PATH,LANG,TZ

            Found 1 error. 'yarnmend fix' repairs 1; --dry-run shows how.
            """
                .formatted(conf));
  }

  @Test
  void failOnMovesTheLineBetweenZeroAndOne() {
    assertThat(run("check", "--fail-on", "never").status()).isZero();
    assertThat(run("check", "--fail-on", "error").status()).isEqualTo(1);
    Folders.replace(yarnSite, PADDED, MENDED);
    assertThat(run("check").status()).isZero();
    assertThat(run("check", "--set", "yarn-site:a=b").status()).isEqualTo(1);
    assertThat(run("check", "--set", "yarn-site:a=b", "--fail-on", "error").status()).isZero();
  }

  @Test
  void ignoreInASettingsFileSuppressesWithItsReason() {
    Path settings =
        Folders.write(
            dir.resolve("settings"),
            "\uFEFF# ours\r\nignore = whitelist-entry-padded:"
                + WHITELIST
                + "=see change 12, again\r\n");
    Result result = run("check", "--settings", settings);
    assertThat(result.status()).isZero();
    assertThat(result.out()).contains("ignored: whitelist-entry-padded", "(see change 12, again)");
  }

  @Test
  void folderIsAFolderWhateverItsName() throws IOException {
    assertThat(runOn(Files.move(conf, dir.resolve("conf.json")), "check").out())
        .contains("error[whitelist-entry-padded]");
  }

  @Test
  void withoutATargetItReadsHadoopConfDir() {
    assertThat(
            Result.of(Map.of("HADOOP_CONF_DIR", conf.toString()), "check", "--format", "json")
                .rules())
        .contains("whitelist-entry-padded");
  }

  @Test
  void loneFileIsNotJudgedOnWhatItLacks() {
    Path lone =
        Folders.write(dir.resolve("lone"), Example.of("mapreduce.framework.name", "yarn"))
            .resolve("mapred-site.xml");
    assertThat(Result.yarnmend("check", lone.getParent(), "--format", "json").rules())
        .contains("classpath-variable-not-whitelisted");
    Result result = Result.yarnmend("check", lone, "--format", "json");
    assertThat(result.rules()).isEmpty();
    assertThat(Result.yarnmend("check", yarnSite, "--format", "json").rules())
        .doesNotContain("classpath-variable-not-whitelisted");
    assertThat(result.json().path("notChecked").findValuesAsText("rule"))
        .contains("classpath-variable-not-whitelisted");
  }

  @Test
  void malformedFileIsAFindingWithItsLineAndIsNeverWritten() {
    Folders.replace(yarnSite, ">one<", ">a & b<");
    Map<String, String> before = Folders.content(conf);
    for (String command : List.of("check", "fix")) {
      Result result = run(command);
      assertThat(result.status()).isEqualTo(1);
      assertThat(result.out())
          .contains("error[xml-malformed]", "bare &", "yarn-site.xml:9", "not checked: ");
    }
    assertThat(Folders.content(conf)).isEqualTo(before);
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    Path empty = Files.createDirectory(dir.resolve("empty"));
    assertRefused(() -> runOn(dir.resolve("absent"), "fix"), "absent", "no such file or folder");
    assertRefused(() -> runOn(empty, "check"), "has none of core-site.xml");
    assertRefused(
        () -> run("fix", "--rule", "whitelist-entry-paded"),
        "unknown rule",
        "did you mean 'whitelist-entry-padded'");
    assertRefused(() -> run("fix", "--hadoop", "three"), "'three' is not a version");
    assertRefused(() -> run("fix", "--job-acls", "yes"), "one of auto, on, leave");
    assertRefused(() -> run("fix", "--dry-rn"), "did you mean '--dry-run'");
    assertRefused(() -> Result.yarnmend("chekc"), "did you mean 'check'");
    assertRefused(
        () -> run("fix", "--settings", Folders.write(dir.resolve("settings"), "\njob-acl = on\n")),
        "settings:2",
        "did you mean 'job-acls'");
  }

  @Test
  void controlCharactersInAValueCannotReachTheTerminal() {
    Folders.write(
        yarnSite,
        "<?xml version='1.1'?><configuration><property name='yarn.application.classpath'"
            + " value='/a&#27;[2J&#10;b/*.jar,/c&#27;/*.jar'/></configuration>");
    assertThat(run("check").out()).contains("\\u001b").doesNotContain("\u001b");
  }

  @Test
  void classpathShowsEachEntryAndRunsNothing() {
    Path jars = Folders.write(dir.resolve("jars/a.jar"), "").getParent();
    Path witness = dir.resolve("ran");
    Folders.write(
        conf,
        Example.of(
            "yarn.application.classpath",
            jars + "/*," + jars + "," + dir + "/none/*,$(touch " + witness + ")"));
    assertThat(run("classpath").out())
        .containsSubsequence(
            "1 jar\n", "whose 1 jar it does not load", "none/ does not exist", "a command");
    assertThat(run("classpath", "--format", "json").json().findValuesAsText("status"))
        .containsExactly("jars", "folder", "absent", "command");
    assertThat(witness).doesNotExist();
  }
}
