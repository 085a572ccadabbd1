package dev.yarnmend.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.RandomXml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;

/**
 * On generated files, Hadoop reads exactly the intended change, and an undo gives the same bytes.
 */
class EditPropertiesTest {
  private Path folder;

  @net.jqwik.api.lifecycle.BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("yarnmend-edit");
  }

  @net.jqwik.api.lifecycle.AfterTry
  void removeFolder() {
    Folders.delete(folder);
  }

  @Property(tries = 1500, seed = "1")
  void hadoopReadsTheChangeAndUndoRestoresTheBytes(@ForAll long seed) throws IOException {
    RandomXml random = new RandomXml(seed);
    for (Map.Entry<String, byte[]> file : random.files().entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    Map<String, String> original = Folders.content(folder);
    Map<String, String> expected = readByHadoop();
    ConfigTree tree = load();
    Map<String, String> edits = random.edits();
    TreeEditor editor = new TreeEditor(HadoopDefaults.of(Version.parse("3.4.3")));
    try {
      edits.forEach((key, value) -> editor.set(tree, key, value));
    } catch (Refusal e) {
      assertThat(e).hasMessageContaining("by hand");
      return;
    }
    for (XmlEditor edited : editor.editors()) {
      Files.write(edited.original().path(), edited.result().source().bytes());
    }
    expected.putAll(edits);
    assertThat(readByHadoop()).as("%s after %s", original, edits).isEqualTo(expected);

    ConfigTree after = load();
    for (XmlEditor edited : editor.editors()) {
      Path path = edited.original().path();
      Files.write(
          path,
          new XmlUndo(after.documents().get(path), edited.changes()).result().source().bytes());
    }
    assertThat(Folders.content(folder)).as("after undoing %s", edits).isEqualTo(original);
  }

  private ConfigTree load() {
    return ConfigTree.load(folder.resolve("top.xml"), FileSource.DISK, Dialect.STREAM_3);
  }

  private Map<String, String> readByHadoop() throws IOException {
    Configuration hadoop = new Configuration(false);
    hadoop.addResource(folder.resolve("top.xml").toUri().toURL());
    Map<String, String> values = new HashMap<>();
    for (String key : List.of("a", "b", "c.d", "e", "new.key", "fs.defaultFS")) {
      values.put(key, hadoop.getRaw(key));
    }
    return values;
  }
}
