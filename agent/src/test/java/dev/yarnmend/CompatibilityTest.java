package dev.yarnmend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.yarnmend.config.FileSource;
import dev.yarnmend.config.Json;
import dev.yarnmend.plan.Journal;
import dev.yarnmend.rules.Rules;
import dev.yarnmend.settings.Assignment;
import dev.yarnmend.settings.Ignore;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.settings.SettingsFile;
import dev.yarnmend.testing.Commands;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Generated;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users wrote against, or stored with, a release still works. The samples in released/ never
 * change.
 */
class CompatibilityTest {
  private static final String PROMISED = "agent/src/test/resources/released/interface.txt";
  private static final Path SAMPLES = Project.ROOT.resolve("agent/src/test/resources/released/0.1");

  @TempDir Path dir;
  private Path conf;

  @BeforeEach
  void copyTheFolder() {
    conf = dir.resolve("conf");
    Folders.content(SAMPLES.resolve("conf"))
        .forEach((name, text) -> Folders.write(conf.resolve(name), text));
  }

  /** A stored file, as if it had been made for this test's folder. */
  private Path sample(String name, Path copy) {
    return Folders.write(
        copy,
        Folders.read(SAMPLES.resolve(name))
            .replaceAll("(\"(?:target|place)\": \")/etc/hadoop/conf", "$1" + conf));
  }

  private Result run(Object... words) {
    return Result.yarnmend(
        Stream.concat(
                Stream.of(words),
                Stream.of(
                    conf,
                    "--settings",
                    SAMPLES.resolve("settings"),
                    "--state-dir",
                    dir.resolve("state"),
                    "--format",
                    "json"))
            .toArray());
  }

  /** The list only grows: {@code -Dregenerate} adds to it. */
  @Test
  void noCommandFlagSettingOrRuleHasGone() {
    Set<String> present = new TreeSet<>();
    Commands.all()
        .forEach(
            (name, command) -> {
              present.add("command " + name);
              command.optionsMap().keySet().stream()
                  .filter(
                      flag ->
                          Stream.of(Setting.values())
                              .noneMatch(setting -> flag.equals("--" + setting)))
                  .forEach(flag -> present.add("flag " + name + " " + flag));
            });
    Stream.of(Setting.values()).forEach(setting -> present.add("setting " + setting));
    Rules.all().forEach(rule -> present.add("rule " + rule.id()));
    assertThat(present).containsAll(Folders.read(Project.ROOT.resolve(PROMISED)).lines().toList());
    Generated.assertCurrent(PROMISED, String.join("\n", present) + "\n");
  }

  @Test
  void hookSwitchesOnNoNewRule() {
    assertThat(Settings.DEFAULTS.list(Setting.HOOK_RULES))
        .isSubsetOf(Folders.read(SAMPLES.resolve("hook-rules")).lines().toList());
  }

  @Test
  void settingsOpenWhole() {
    Settings settings = SettingsFile.read(SAMPLES.resolve("settings"));
    assertThat(Stream.of(Setting.values()).filter(settings::isGiven)).hasSize(21);
    assertThat(settings.assignments()).extracting(Assignment::value).containsExactly(" ", "c,d");
    assertThat(settings.ignores())
        .extracting(Ignore::reason)
        .containsExactly("a reason, with a comma");
  }

  @Test
  void planAppliesAndTheJournalUndoesIt() {
    Map<String, String> before = Folders.content(conf);
    assertThat(
            run("fix", "--plan", sample("plan.json", dir.resolve("plan.json")))
                .json()
                .path("edits"))
        .hasSize(3);
    Journal journal = new Journal(dir.resolve("state"), conf.toString());
    Folders.content(SAMPLES.resolve("journal"))
        .keySet()
        .forEach(name -> sample("journal/" + name, journal.folder().resolve(name)));

    assertThat(run("history").json().path("runs").findValuesAsText("status"))
        .containsExactly("applied", "undone", "applied");
    assertThat(journal.held()).containsExactly("property-differs");
    assertThat(run("undo").json().at("/undo/undoes").asInt()).isEqualTo(1);
    assertThat(Folders.content(conf)).isEqualTo(before);
  }

  @Test
  void queueExportImports() {
    Path queues = conf.resolve("capacity-scheduler.xml");
    JsonNode tree = run("queues", "show").json().path("partitions");
    Folders.write(queues, "<configuration/>");
    assertThat(
            run("queues", "import", "--from", SAMPLES.resolve("queues.json"))
                .json()
                .path("applied")
                .asBoolean())
        .isTrue();
    assertThat(run("queues", "show").json().path("partitions")).isNotEmpty().isEqualTo(tree);
    assertThat(Folders.read(queues)).contains("g:etl:etl");
  }

  @Test
  void clouderasCopyOfTheHooksSettingsIsRead() {
    assertThat(
            Result.of(
                    Map.of(
                        "YARNMEND_HOOK",
                        "v1:distribution=cdp-7.1.9:hadoop=3.1.1:job-acls=on:hook-mode=fix:hook-hold=classpath-wildcard-pattern"),
                    "hook",
                    conf)
                .err())
        .contains("fixed job-acls-not-loaded", "on hold since an undo: classpath-wildcard-pattern");
  }

  @Test
  void noJsonFieldHasGoneOrChangedItsType() {
    assertHasEveryField(run("check"), "check.json");
    assertHasEveryField(
        run("queues", "show", "--cluster-resource", "102400,100"), "queues-show.json");
    assertHasEveryField(run("fix"), "fix.json");
    assertHasEveryField(run("undo"), "undo.json");
    assertHasEveryField(run("history"), "history.json");
  }

  private static void assertHasEveryField(Result result, String sample) {
    assertThat(fields("", result.json()))
        .as(sample)
        .containsAll(fields("", Json.parse(FileSource.require(SAMPLES.resolve(sample)), sample)));
  }

  private static Set<String> fields(String path, JsonNode node) {
    Set<String> fields = new TreeSet<>(Set.of(path + ": " + node.getNodeType()));
    node.properties()
        .forEach(field -> fields.addAll(fields(path + "/" + field.getKey(), field.getValue())));
    if (node.isArray()) {
      node.forEach(item -> fields.addAll(fields(path + "[]", item)));
    }
    return fields;
  }
}
