package dev.yarnmend.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.yarnmend.app.CheckService;
import dev.yarnmend.cli.Cli;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.ConfigFile;
import dev.yarnmend.cluster.Evidence;
import dev.yarnmend.cluster.Formats;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.Stack;
import dev.yarnmend.cluster.View;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.plan.Inspector;
import dev.yarnmend.report.Terminal;
import dev.yarnmend.report.TextReport;
import dev.yarnmend.rules.Context;
import dev.yarnmend.rules.Doc;
import dev.yarnmend.rules.Example;
import dev.yarnmend.rules.Fix;
import dev.yarnmend.rules.Rule;
import dev.yarnmend.rules.RuleSet;
import dev.yarnmend.rules.Scope;
import dev.yarnmend.rules.Severity;
import dev.yarnmend.settings.Setting;
import dev.yarnmend.settings.Settings;
import dev.yarnmend.target.Snapshot;
import dev.yarnmend.target.Target;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A format, a source of evidence and a cluster rule are each one file and one registration. */
class PlugInTest {
  @TempDir Path dir;

  private static Rule rule(String id, Scope scope, Consumer<Context> body) {
    return new Rule(id, scope) {
      @Override
      protected void check(Context context) {
        body.accept(context);
      }

      @Override
      public Doc doc() {
        throw new UnsupportedOperationException();
      }
    };
  }

  private Result run(RuleSet rules, Formats formats, String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Cli(Map.of(), new PrintWriter(out), new PrintWriter(err), rules, formats)
            .run(
                Stream.concat(
                        Stream.of(words),
                        Stream.of(
                            dir.resolve("conf").toString(),
                            "--state-dir",
                            dir.resolve("state").toString()))
                    .toArray(String[]::new));
    return new Result(status, out.toString(), err.toString());
  }

  @Test
  void formatIsReadThroughAStackFixedHeldAndUndone() {
    Stack application = Stack.over(Role.CLIENT, ConfigFile.YARN_ENV);
    RuleSet rules =
        RuleSet.builtIn()
            .plus(
                rule(
                    "heap-differs",
                    Scope.of(Role.CLIENT),
                    context -> {
                      View view = context.view(application);
                      if (!view.get("HEAP", "").equals(view.get("yarn.example.heap"))) {
                        context
                            .report(Severity.ERROR, view.entry("HEAP"), "it differs")
                            .fix(
                                Fix.safe(
                                    "Copy it",
                                    view.set("HEAP", view.get("yarn.example.heap")),
                                    view.set("NEW", "1")));
                      }
                    }));
    Formats formats = Formats.BUILT_IN.with(ConfigFile.YARN_ENV, new KeyValueFormat());
    String text = "# a comment\nHEAP = 1\nOTHER = 2\n";
    Path file =
        Folders.write(
                dir.resolve("conf"), Example.of("yarn.example.heap", "4").file("yarn-env.sh", text))
            .resolve("yarn-env.sh");

    assertThat(run(rules, formats, "check").out())
        .contains("error[heap-differs]", "--> yarn-env.sh:2, HEAP");
    assertThat(run(rules, formats, "fix").out())
        .contains("-HEAP = 1\n+HEAP=4\n", "Changed 2 values");
    assertThat(Folders.read(file)).isEqualTo("# a comment\nHEAP=4\nOTHER = 2\nNEW=1\n");
    assertThat(run(rules, formats, "undo").status()).isZero();
    assertThat(Folders.read(file)).isEqualTo(text);
    assertThat(run(rules, formats, "history").out()).contains("on hold for the hook: heap-differs");

    Folders.write(file, "HEAP=1\n");
    assertThat(run(rules, Formats.BUILT_IN, "fix").out())
        .contains("heap-differs, since yarnmend reads yarn-env.sh, but does not edit it");
  }

  /** NodeManagers in three groups, of which "late" has one host and other folders. */
  private static Target groups(boolean live) {
    Snapshot usual = Checks.read(Example.of(HostsDisagree.KEY, "/a"));
    List<View> views = new ArrayList<>();
    for (String group : List.of("usual", "late", "closed")) {
      Cluster source =
          (group.equals("late") ? Checks.read(Example.of(HostsDisagree.KEY, "/b")) : usual)
              .cluster();
      views.add(
          View.builder(Role.NODEMANAGER, source.facts().hadoop())
              .group(group)
              .hosts(List.of(group + "1"))
              .layer(ConfigFile.YARN_SITE, source.views().get(0).layer(ConfigFile.YARN_SITE))
              .build());
    }
    views.addAll(usual.cluster().views(Role.CLIENT));
    Snapshot snapshot = mock(Snapshot.class);
    when(snapshot.cluster()).thenReturn(usual.cluster().toBuilder().views(views).build());
    Target target = mock(Target.class);
    when(target.id()).thenReturn("groups");
    when(target.isLive()).thenReturn(live);
    when(target.read()).thenReturn(snapshot);
    return target;
  }

  private String check(RuleSet rules, String id, Target target) {
    return TextReport.of(
        new CheckService(
                new Inspector(
                    rules,
                    Settings.DEFAULTS
                        .with(Setting.RULE, id)
                        .with(Setting.STATE_DIR, dir.toString())))
            .check(target),
        Terminal.PLAIN);
  }

  @Test
  void evidenceIsSampledOnceForEachViewInScopeAndNeverForFiles() {
    ClockOffsets source = new ClockOffsets();
    RuleSet rules =
        RuleSet.builtIn()
            .plus(source)
            .plus(
                rule(
                    "clock-off",
                    Scope.of(Role.NODEMANAGER).needing(ClockOffsets.KIND),
                    context -> {
                      Evidence.Sample<Integer> offset = context.evidence(ClockOffsets.KIND);
                      if (offset.value > 0) {
                        context
                            .warning(
                                "a.b",
                                offset.source + " was " + offset.value + " s off at " + offset.time)
                            .fix(Fix.manual("Set it"));
                      }
                    }));

    assertThat(check(rules, "clock-off", groups(false)))
        .contains("clock-off, since it needs the daemons' clocks, from a manager");
    assertThat(source.asked).isEmpty();
    assertThat(check(rules, "clock-off", groups(true)))
        .contains(
            "late1 was 90 s off at 1970",
            "since it needs the daemons' clocks, and its page is closed",
            "Found 1 warning");
    assertThat(source.asked)
        .containsExactly("nodemanager usual", "nodemanager late", "nodemanager closed");
  }

  @Test
  void clusterRuleRunsOnceAndNamesHosts() {
    assertThat(check(RuleSet.builtIn().plus(new HostsDisagree()), "hosts-disagree", groups(false)))
        .contains("most hosts have /a", "in late on late1", "Found 1 error");
  }

  @Test
  void addedRuleVetoesAFix() {
    Folders.write(dir.resolve("conf"), Example.of("yarn.example.one", "1"));
    RuleSet rules =
        RuleSet.builtIn()
            .plus(
                rule(
                    "site-says-no",
                    Scope.allRoles(),
                    context -> {
                      if (context.view().isSet("a.b")) {
                        context.error("a.b", "it is forbidden").fix(Fix.manual("Remove it"));
                      }
                    }));
    assertThat(run(rules, Formats.BUILT_IN, "fix", "--set", "core-site:a.b=c").err())
        .contains("new error", "site-says-no");
  }

  @Test
  void crashNamesItsRuleKeepsTheOtherFindingsAndExitsWith2() {
    Folders.write(dir.resolve("conf"), Example.of("yarn.nodemanager.env-whitelist", "A, B"));
    RuleSet rules =
        RuleSet.builtIn().plus(rule("broken", Scope.allRoles(), context -> List.of().get(1)));
    Result result = run(rules, Formats.BUILT_IN, "check");
    assertThat(result.out())
        .contains("[whitelist-entry-padded]", "not checked: broken, since the rule crashed");
    assertThat(result.status()).isEqualTo(2);
    assertThat(run(rules, Formats.BUILT_IN, "fix", "--rule", "whitelist-entry-padded").out())
        .contains("broken cannot judge the result", "Nothing to change");
  }
}
