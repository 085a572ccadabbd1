package dev.yarnmend.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.Resources;
import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FairMaximumsTest {
  @TempDir Path dir;

  private Map<String, String> restore(String element, Resources cluster) {
    Map<String, String> converted =
        new HashMap<>(
            Map.of(
                Trees.key("root.queues"), "a", Trees.key("root.a." + QueueTree.FLEXIBLE), "true"));
    FairMaximums.read(
            Folders.write(
                dir.resolve("fair.xml"),
                "<allocations><pool name='root'><pool name='a'>"
                    + element
                    + "</pool></pool></allocations>"))
        .restore(converted, cluster, new Proposal(Trees.tree(Trees.of("root.queues=a")).view()));
    return converted;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2500 mb, 4 vcores",
        "4vcores 2500MB",
        "vcores=4, memory-mb=2500",
        "25%",
        "25.0% memory, 10% cpu",
        "10% cpu 25% memory",
        "vcores=10%, memory-mb=25%"
      })
  void everyNotationGivesTheShareOfMemory(String maximum) {
    assertThat(restore("<maxResources>" + maximum + "</maxResources>", Resources.of(10_000, 100)))
        .containsEntry(Trees.key("root.a.maximum-capacity"), "25");
  }

  @Test
  void childMaximumGoesToTheTemplateAsAPartOfTheParents() {
    assertThat(
            restore(
                "<maxResources>50%</maxResources><maxChildResources>10%</maxChildResources>", null))
        .containsEntry(Trees.key("root.a.auto-queue-creation-v2.template.maximum-capacity"), "20");
  }

  @Test
  void megabytesNeedTheClustersSize() {
    assertThatThrownBy(() -> restore("<maxResources>1 mb, 1 vcores</maxResources>", null))
        .hasMessageContaining("--cluster-resource");
  }
}
