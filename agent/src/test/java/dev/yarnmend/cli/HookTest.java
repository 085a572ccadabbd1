package dev.yarnmend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.hook.HookMain;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HookTest extends CommandCase {
  @Test
  void appliesSafeFixesAndLogsEachToStderr() {
    Result result = run("hook");
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains(
            "yarnmend hook: fixed whitelist-entry-padded: yarn-site.xml: "
                + WHITELIST
                + ": "
                + PADDED
                + " -> "
                + MENDED);
    assertThat(Folders.read(yarnSite)).contains(MENDED);
  }

  /**
   * Cloudera's notice reads the last of these lines from a role's log, which any release may have
   * written.
   */
  @Test
  void lastLineKeepsItsReleasedForm() {
    assertThat(
            run("hook", "--verbose").err().lines().filter(line -> line.startsWith(HookMain.PREFIX)))
        .last()
        .isEqualTo("yarnmend hook: checked " + conf + "; 1 edit");
    assertThat(run("hook").err())
        .endsWith("yarnmend hook: checked " + conf + "; nothing changed\n");
  }

  @Test
  void modeAndRuleListLimitIt() {
    Map<String, String> before = Folders.content(dir);
    assertThat(run("hook", "--hook-mode", "off").err()).isEmpty();
    assertThat(run("hook", "--hook-mode=report").err())
        .contains("not fixed: error[whitelist-entry-padded]");
    assertThat(run("hook", "--hook-rules", "property-differs").err()).contains("nothing changed");
    assertThat(run("hook", "--role", "resourcemanager").err()).contains("nothing changed");
    assertThat(Folders.content(dir)).isEqualTo(before);
  }

  @Test
  void neverAppliesAnUnsafeFix() {
    Folders.write(conf, Example.of("yarn.application.classpath", "/opt/lib"));
    String rule = "classpath-folder-without-wildcard";
    assertThat(run("hook", "--rule", rule, "--hook-rules", rule, "--allow-unsafe", rule).err())
        .contains("not fixed", "nothing changed");
  }

  @Test
  void undoSticksUntilAnExplicitFix() {
    run("hook");
    run("undo");
    assertThat(run("hook").err()).contains("on hold since an undo: whitelist-entry-padded");
    assertThat(Folders.read(yarnSite)).contains(PADDED);
    run("fix");
    Folders.replace(yarnSite, MENDED, PADDED);
    assertThat(run("hook").err()).contains("fixed whitelist-entry-padded");
  }

  private void assertHeld(Path folder) {
    assertThat(runOn(folder, "hook").err()).contains("on hold since an undo");
    assertThat(Folders.read(folder.resolve("yarn-site.xml"))).contains(PADDED);
  }

  @Test
  void holdOutlivesARenamingAndAnEditAndIsLiftedUnderTheNewName() throws IOException {
    run("fix");
    run("undo");
    Path renamed = Files.move(conf, dir.resolve("renamed"));
    Folders.replace(renamed.resolve("yarn-site.xml"), ">one<", ">three<");
    assertHeld(renamed);
    runOn(renamed, "fix");
    Folders.replace(renamed.resolve("yarn-site.xml"), MENDED, PADDED);
    assertThat(runOn(renamed, "hook").err()).contains("fixed whitelist-entry-padded");
  }

  @Test
  void holdOutlivesASwitchedLinkAndSparesAStranger() throws IOException {
    Path link = Files.createSymbolicLink(dir.resolve("link"), conf);
    runOn(link, "fix");
    runOn(link, "undo");
    Files.delete(link);
    Files.createSymbolicLink(
        link, Folders.write(dir.resolve("next"), Example.of(WHITELIST, PADDED)));
    assertHeld(link);
    assertThat(
            runOn(Folders.write(dir.resolve("stranger"), Example.of(WHITELIST, PADDED)), "hook")
                .err())
        .contains("fixed whitelist-entry-padded");
  }

  @Test
  void holdSparesAFolderThatSharesOnlyCoreSiteOrComesAfterADeletion() throws IOException {
    Path shared = Folders.write(dir.resolve("shared/core-site.xml"), "<configuration/>");
    Path other = Folders.write(dir.resolve("other"), Example.of(WHITELIST, PADDED));
    Files.createSymbolicLink(conf.resolve("core-site.xml"), shared);
    Files.createSymbolicLink(other.resolve("core-site.xml"), shared);
    run("fix");
    run("undo");
    assertThat(runOn(other, "hook").err()).contains("fixed whitelist-entry-padded");
    assertHeld(conf);
    Folders.delete(conf);
    assertThat(
            runOn(Folders.write(dir.resolve("later"), Example.of(WHITELIST, PADDED)), "hook").err())
        .contains("fixed whitelist-entry-padded");
  }

  @Test
  void holdOnAFileCountsForItsFolderAndForACopyOfThat() throws IOException {
    runOn(yarnSite, "fix");
    runOn(yarnSite, "undo");
    assertHeld(conf);
    Path copy = Files.createDirectory(dir.resolve("copy"));
    Files.copy(yarnSite, copy.resolve("yarn-site.xml"), StandardCopyOption.COPY_ATTRIBUTES);
    assertHeld(copy);
  }

  @Test
  void hooksThatStartTogetherEachEndOnRepairedFiles() {
    List<CompletableFuture<String>> hooks =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> run("hook", "--hook-timeout", 600).err() + Folders.read(yarnSite),
                        work -> new Thread(work).start()))
            .limit(4)
            .toList();
    assertThat(hooks)
        .map(CompletableFuture::join)
        .allSatisfy(seen -> assertThat(seen).contains("<value>" + MENDED).doesNotContain("gave up"))
        .filteredOn(seen -> seen.contains("fixed "))
        .hasSize(1);
  }

  @Test
  void processFolderNamesTheRoleAndGetsNoJournal() throws IOException {
    Folders.replace(yarnSite, "yarn.example.bystander", "yarn.application.classpath");
    Folders.replace(yarnSite, ">one<", ">{{CMF_CONF_DIR}},/lib/*.jar<");
    Path process = Files.move(conf, dir.resolve("1546-yarn-NODEMANAGER"));
    assertThat(runOn(process, "hook").err())
        .contains(
            "fixed whitelist-entry-padded",
            "clients still need",
            "make them durable with Apply Fixes");
    assertThat(Folders.read(process.resolve("yarn-site.xml")))
        .contains(">{{CMF_CONF_DIR}},/lib/*<");
    assertThat(dir.resolve("state")).doesNotExist();
  }

  @Test
  void troubleIsLoggedAndLeavesTheFilesWhole() throws IOException {
    Files.setPosixFilePermissions(yarnSite, PosixFilePermissions.fromString("r--r--r--"));
    Map<String, String> before = Folders.content(conf);
    assertThat(run("hook").err()).contains("gave up", "read-only");
    assertThat(run("hook", "--no-such-flag", "x").err()).contains("gave up: unknown setting");
    assertThat(runOn(dir.resolve("absent"), "hook").err()).contains("gave up", "no such file");
    Folders.write(dir.resolve("corrupt/yarn-site.xml"), "<conf");
    assertThat(runOn(dir.resolve("corrupt"), "hook").err()).contains("cannot read yarn-site.xml:1");
    assertThat(Folders.content(conf)).isEqualTo(before);
  }
}
