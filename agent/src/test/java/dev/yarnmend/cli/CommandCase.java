package dev.yarnmend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A broken folder, and the command line pointed at it. */
abstract class CommandCase {
  static final String WHITELIST = "yarn.nodemanager.env-whitelist";
  static final String PADDED = "JAVA_HOME, HADOOP_HOME,PATH,LANG,TZ";
  static final String MENDED = "JAVA_HOME,HADOOP_HOME,PATH,LANG,TZ";

  /** Keeps these tests apart from what other rules make of so small a folder. */
  static final String RULES =
      "xml-malformed,file-out-of-reach,include-missing,whitelist-entry-padded,property-differs,classpath-wildcard-pattern";

  @TempDir Path dir;
  Path conf;
  Path yarnSite;

  @BeforeEach
  final void writeBrokenFolder() {
    conf =
        Folders.write(
            dir.resolve("my conf"),
            Example.of(WHITELIST, PADDED).with("yarn.example.bystander", "one"));
    yarnSite = conf.resolve("yarn-site.xml");
  }

  final Result run(String command, Object... more) {
    return runOn(conf, command, more);
  }

  final Result runOn(Path target, String command, Object... more) {
    List<Object> words =
        new ArrayList<>(
            List.of(command, target, "--state-dir", dir.resolve("state"), "--rule", RULES));
    if (!List.of(more).contains("--hadoop")) {
      words.addAll(List.of("--hadoop", "3.4.3"));
    }
    words.addAll(List.of(more));
    return Result.yarnmend(words.toArray());
  }

  /** The command fails with one line that has these words, and writes nothing. */
  final void assertRefused(Supplier<Result> command, String... cause) {
    Map<String, String> before = Folders.content(conf);
    Result result = command.get();
    assertThat(result.status()).as(result.toString()).isEqualTo(2);
    assertThat(result.err())
        .startsWith("yarnmend: ")
        .hasLineCount(1)
        .contains(cause)
        .doesNotContain("Exception");
    assertThat(Folders.content(conf)).isEqualTo(before);
  }
}
