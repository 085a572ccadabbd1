package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.SchedulerStore;
import dev.yarnmend.config.Json;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.plan.Checks;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.Login;
import dev.yarnmend.target.store.LiveReader;
import dev.yarnmend.target.yarn.ResourceManagers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Placement as foretold against real submissions, on the release that {@code -Dproof.hadoop} names.
 */
@Tag("daemons")
class PlacementIT {
  private static final String TREE =
      """
      root.queues=default,fixed,eng,managed
      root.default.capacity=25
      root.fixed.capacity=25
      root.eng.capacity=25
      root.eng.queues=ana,staff
      root.eng.ana.capacity=50
      root.eng.staff.capacity=50
      root.managed.capacity=25
      root.managed.auto-create-child-queue.enabled=true
      root.managed.leaf-queue-template.capacity=10
      """;
  private static final List<String> MAPPINGS =
      List.of(
          "u:%user:%user,g:staff:fixed",
          "u:ana:fixed,u:%user:%primary_group",
          "u:bob:%secondary_group,u:ana:%secondary_group",
          "u:%user:%primary_group.%user",
          "g:guests:managed.%user,u:*:fixed");
  private static final List<String> JSON =
      List.of(
          "{'type':'user','matches':'*','policy':'specified','create':false},{'type':'group','matches':'staff','policy':'secondaryGroup','parentQueue':'root.eng'},{'type':'user','matches':'eve','policy':'reject'}",
          "{'type':'group','matches':'eng','policy':'setDefaultQueue','value':'root.fixed'},{'type':'user','matches':'*','policy':'user','fallbackResult':'placeDefault'}",
          "{'type':'user','matches':'john.doe','policy':'user','parentQueue':'managed'},{'type':'user','matches':'*','policy':'primaryGroup','fallbackResult':'reject'}");

  @Test
  void everySubmissionLandsWhereItWasForetold(@TempDir Path dir) {
    HadoopRelease release = HadoopRelease.chosen();
    assumeTrue(release.atLeast(3, 1), "managed parents need Hadoop 3.1");
    List<String> ruleSets = new ArrayList<>();
    MAPPINGS.forEach(rules -> ruleSets.add("queue-mappings=" + rules));
    if (release.atLeast(3, 4)) {
      JSON.forEach(
          rules ->
              ruleSets.add(
                  "mapping-rule-format=json\nmapping-rule-json={\"rules\":["
                      + rules.replace('\'', '"')
                      + "]}"));
    }
    try (Yarn yarn = new Yarn(release, dir);
        Http http = Http.forDaemons(Login.ANONYMOUS, Duration.ofMinutes(1))) {
      yarn.properties().put(Submissions.USERS_KEY, Submissions.users());
      yarn.properties().put(SchedulerStore.KEY, "memory");
      TREE.lines()
          .map(line -> line.split("="))
          .forEach(pair -> yarn.properties().put(Trees.key(pair[0]), pair[1]));
      Path conf = yarn.conf("daemons");
      yarn.launch(Role.RESOURCEMANAGER, conf).launch(Role.NODEMANAGER, conf).awaitReady();
      Submissions cluster = new Submissions(yarn.url(Role.RESOURCEMANAGER));
      cluster.awaitActive();
      ResourceManagers managers = new ResourceManagers(List.of(cluster.url()), http, "admin");
      Map<String, String> foretold = new LinkedHashMap<>();
      Map<String, String> real = new LinkedHashMap<>();
      for (int i = 0; i < ruleSets.size(); i++) {
        String rules = ruleSets.get(i) + "\nqueue-mappings-override.enable=" + (i % 2 == 1);
        QueueTree tree = Trees.tree(Trees.on(release.version(), TREE + rules));
        boolean sound =
            Startup.of(tree, Checks.read(Trees.on(release.version(), TREE)).cluster().facts())
                .faults()
                .isEmpty();
        assertThat(install(cluster, rules)).as(rules).isEqualTo(sound);
        for (String submission :
            sound
                ? List.of(
                    "ana default",
                    "bob default",
                    "john.doe default",
                    "eve default",
                    "ana fixed",
                    "ana ana",
                    "eve eve")
                : List.<String>of()) {
          String[] words = submission.split(" ");
          tree.addDynamic(LiveReader.read(managers));
          Placement placement =
              Placer.place(
                  tree, words[0], Lists.trimmed(Submissions.GROUPS.get(words[0])), words[1], "N/A");
          foretold.put(
              i + " " + submission,
              leaf(Objects.requireNonNullElse(placement.queue(), "rejected")));
          real.put(i + " " + submission, leaf(cluster.landing(words[0], words[1])));
        }
      }
      assertThat(foretold).isNotEmpty().containsAllEntriesOf(real);
    }
  }

  /** Releases before 3.4 report a queue by its own name. */
  private static String leaf(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  private static boolean install(Submissions cluster, String rules) {
    ObjectNode body = Json.object();
    ArrayNode entries = body.putObject("global-updates").putArray("entry");
    rules
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> entries.addObject().put("key", Trees.key(pair[0])).put("value", pair[1]));
    // After a refresh, Hadoop 3.1.1 looks for groups in the scheduler's own configuration.
    entries.addObject().put("key", Submissions.USERS_KEY).put("value", Submissions.users());
    return cluster.send("PUT", "scheduler-conf", "admin", body.toString()).status() == 200;
  }
}
