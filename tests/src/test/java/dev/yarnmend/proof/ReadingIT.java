package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Unknowable;
import dev.yarnmend.cluster.View;
import dev.yarnmend.config.Version;
import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.ReleaseLoader;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.RandomXml;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compares our reading of generated files with that of each release's own {@code Configuration}.
 */
@Tag("daemons")
class ReadingIT {
  private static final int FILES = Integer.getInteger("reading.files", 300);
  private static final String THROWS = "(throws)";

  @ParameterizedTest
  @ValueSource(strings = {"2.7.3", "2.8.5", "2.10.2", "3.1.1", "3.3.6", "3.4.3", "3.5.0"})
  void everyKeyHasTheValueThatHadoopReads(String version, @TempDir Path dir) throws Exception {
    Hints hints = Hints.builder().hadoop(Version.parse(version)).build();
    Path top = dir.resolve("core-site.xml");
    try (ReleaseLoader loader = new ReleaseLoader(HadoopRelease.of(version))) {
      Folders.write(dir.resolve("log4j.properties"), "log4j.rootLogger=OFF\n");
      loader.addFolder(dir);
      for (int seed = 0; seed < FILES; seed++) {
        Map<String, byte[]> files = new RandomXml(seed).files();
        Files.write(top, files.get("top.xml"));
        Files.write(dir.resolve("more.xml"), files.get("more.xml"));
        View view = FolderTarget.of(dir, hints).read().cluster().views().get(0);
        Object hadoop = loader.within(() -> loader.configuration(top.toUri().toURL()));
        for (String key : RandomXml.KEYS) {
          assertThat(ours(view, key))
              .as("%s with seed %d: %s", key, seed, Folders.content(dir))
              .isEqualTo(loader.within(() -> theirs(hadoop, key)));
        }
      }
    }
  }

  private static String ours(View view, String key) {
    try {
      return view.isSet(key) ? view.get(key) : null;
    } catch (Unknowable e) {
      return THROWS;
    }
  }

  private static String theirs(Object configuration, String key)
      throws ReflectiveOperationException {
    try {
      return (String)
          configuration.getClass().getMethod("get", String.class).invoke(configuration, key);
    } catch (InvocationTargetException e) {
      return THROWS;
    }
  }
}
