package dev.yarnmend.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.yarnmend.harness.Child;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rewritten file is readable by exactly those who could read it before. */
class AclIT {
  @TempDir Path dir;

  private static String run(String... words) {
    Result result = Child.start(new ProcessBuilder(words)).finish();
    assertThat(result.status()).as(result.toString()).isZero();
    return result.out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"g::r", "u:54322:r", "u:54322:rw,m::r"})
  void fileKeepsItsOwnAclAndInheritsNone(String entries) {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/setfacl")), "setfacl is not installed");
    Path conf =
        Folders.write(dir.resolve("conf"), Example.of("yarn.nodemanager.env-whitelist", "A, B"));
    String file = conf.resolve("yarn-site.xml").toString();
    run("setfacl", "-m", "o::-," + entries, file);
    run("setfacl", "-d", "-m", "u:54321:rx", conf.toString());
    String before = run("getfacl", "-c", file);

    assertThat(
            Child.yarnmend(
                    "fix",
                    conf,
                    "--state-dir",
                    dir.resolve("state"),
                    "--rule",
                    "whitelist-entry-padded,property-differs",
                    "--set",
                    "mapred-site:a=b")
                .out())
        .contains("Changed 2 values");
    assertThat(run("getfacl", "-c", file)).isEqualTo(before);
    assertThat(run("getfacl", "-c", conf.resolve("mapred-site.xml").toString())).isEqualTo(before);
  }
}
