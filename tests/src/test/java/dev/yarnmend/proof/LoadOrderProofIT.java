package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Version;
import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Holds each role's view to what the running daemon serves, for keys that several files set. */
class LoadOrderProofIT extends Proof {
  private static final List<String> FILES =
      List.of("core-site.xml", "yarn-site.xml", "mapred-site.xml");

  @Test
  void viewsAgreeWithTheDaemons() {
    Path conf = yarn.conf("conf");
    Map<String, List<String>> placed =
        Map.of(
            "probe.everywhere", FILES,
            "probe.core-and-yarn", FILES.subList(0, 2),
            "probe.yarn-and-mapred", FILES.subList(1, 3),
            "yarn.nodemanager.remote-app-log-dir-suffix", FILES.subList(0, 1));
    placed.forEach(
        (key, files) ->
            files.forEach(
                file ->
                    Folders.replace(
                        conf.resolve(file),
                        "</configuration>",
                        "<property><name>%s</name><value>%s</value></property></configuration>"
                            .formatted(key, file))));
    yarn.launch(Role.HISTORYSERVER, conf);
    start(conf);
    Hints hints = Hints.builder().hadoop(Version.parse(yarn.release().version())).build();
    Map<String, String> ours = new TreeMap<>();
    Map<String, String> served = new TreeMap<>();
    for (View view : FolderTarget.of(conf, hints).read().cluster().views()) {
      for (String key : view.role() == Role.CLIENT ? Set.<String>of() : placed.keySet()) {
        ours.put(view.role() + " " + key, view.get(key));
        served.put(view.role() + " " + key, yarn.served(view.role(), key));
      }
    }
    assertThat(ours).hasSize(12).containsExactlyEntriesOf(served);
  }
}
