package dev.yarnmend.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.harness.Child;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What {@code fix --dry-run} prints, as it is, is a patch that git applies to the same effect as
 * the fix.
 */
class PatchIT {
  private static final String FILE =
      "<configuration>\n"
          + "<property><name>a.password</name><value>x</value></property>\n"
          + "<property><name>yarn.nodemanager.env-whitelist</name><value>A, B</value></property>\n"
          + "</configuration>\n";

  static Stream<String> forms() {
    return Stream.of(
        FILE,
        FILE.replace("\n", "\r\n"),
        "\uFEFF" + FILE.trim(),
        FILE.replace("<value>x", "\n<value>x")
            .replace("</configuration>\n", "<!-- caf\u00e9 -->\n</configuration>"));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void gitAppliesIt(String file, @TempDir Path dir) {
    Path byFix = Folders.write(dir.resolve("fixed/yarn-site.xml"), file).getParent();
    Path byGit = Folders.write(dir.resolve("patched/yarn-site.xml"), file).getParent();
    Path patch =
        Folders.write(
            dir.resolve("patch"),
            Result.yarnmend("fix", byGit, "--dry-run", "--set", "mapred-site:a=b").out());
    Result.yarnmend("fix", byFix, "--set", "mapred-site:a=b", "--state-dir", dir.resolve("state"));

    Result git = Child.run(Map.of(), "git", "-C", byGit, "apply", patch);
    assertThat(git.status()).as("%s for %s", git, Folders.read(patch)).isZero();
    assertThat(Folders.content(byGit))
        .containsKey("mapred-site.xml")
        .isEqualTo(Folders.content(byFix));
  }
}
