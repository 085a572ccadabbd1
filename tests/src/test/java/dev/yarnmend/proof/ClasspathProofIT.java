package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.harness.Child;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClasspathProofIT extends Proof {
  private static final String KEY = "yarn.application.classpath";
  private static final String NO_CLASS = "NoClassDefFoundError";
  private static final String NO_MASTER = "Could not find or load main class";

  /** One cluster serves every case, since only the client's folder differs. */
  @Test
  void eachRepairedEntryLoadsItsJars() {
    start(yarn.conf("daemons"));
    String common = yarn.release().home() + "/share/hadoop/common";
    String rest = String.join(",", yarn.release().classpath().subList(1, 5));
    Map<String, String> faults = new LinkedHashMap<>();
    faults.put("classpath-wildcard-pattern", common + "/*.jar," + rest);
    faults.put("classpath-separator-wrong", common + "/*;" + rest);
    faults.put("classpath-entry-quoted", "'" + common + "/*'," + rest);
    faults.put("classpath-syntax-foreign", "%HADOOP_COMMON_HOME%/share/hadoop/common/*," + rest);
    faults.put("classpath-folder-without-wildcard", common + "," + rest);
    faults.put("classpath-entry-missing", rest);
    faults.forEach(
        (rule, value) -> {
          Path client = yarn.conf(rule, KEY, "$HADOOP_CONF_DIR," + value);
          fails(client, NO_CLASS, NO_MASTER);
          fix(
              client,
              rule,
              "--role",
              "client",
              "--on-host",
              "--unsafe",
              "--classpath-add",
              common + "/*");
          assertThat(succeeds(client).seen().get("java.class.path"))
              .as(rule)
              .contains(common + "/hadoop-common-");
        });

    Path braces =
        yarn.conf(
            "braces", "common.jars", common, KEY, "${HADOOP_CONF_DIR},${common.jars}/*," + rest);
    fails(braces, "bad substitution", NO_MASTER);
    fix(braces, "classpath-property-undefined", "--role", "client");
    succeeds(braces);

    Path oddButSound =
        yarn.conf(
            "sound",
            KEY,
            "\n  {{HADOOP_CONF_DIR}}<CPS>\"" + common + "/*\":/no such/*,\n  " + rest + "\n");
    succeeds(oddButSound);
    assertThat(Child.yarnmend("check", oddButSound, "--role", "client", "--format", "json").rules())
        .noneMatch(rule -> rule.startsWith("classpath-"));
  }
}
