package dev.yarnmend.rules;

import static dev.yarnmend.rules.classpath.Classpath.YARN;
import static dev.yarnmend.rules.classpath.ContainerEnvironment.WHITELIST;
import static dev.yarnmend.testing.RuleCase.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Safety;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlanksTest {
  private static void mends(String rule, String key, String value, Safety safety, String mended) {
    rule(rule)
        .on(Example.of(key, value).option("hadoop", "3.4.3"))
        .withFix(safety)
        .fixesTo(key, mended);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        0x85, 0xa0, 0xad, 0x2003, 0x2007, 0x200b, 0x200e, 0x2028, 0x202f, 0x2060, 0x3000, 0x3164,
        0xfeff, 0xe0020
      })
  void pastedCharacterIsPaddingInEveryKindOfValue(int code) {
    String c = Character.toString(code);
    mends(
        "whitelist-entry-padded",
        WHITELIST,
        "JAVA_HOME," + c + "TZ" + c,
        Safety.SAFE,
        "JAVA_HOME,TZ");
    mends("classpath-separator-wrong", YARN, "/a/*," + c + "/b/*" + c, Safety.SAFE, "/a/*,/b/*");
    mends(
        "value-padded",
        "mapreduce.job.hdfs-servers",
        "hdfs://a," + c + "hdfs://b",
        Safety.SAFE,
        "hdfs://a,hdfs://b");
    mends("value-padded", "yarn.nodemanager.local-dirs", "/a,/b" + c, Safety.UNSAFE, "/a,/b");
    mends(
        "value-padded",
        "yarn.scheduler.capacity.root.queues",
        "a," + c + "b",
        Safety.UNSAFE,
        "a,b");
    mends(
        "environment-list-malformed",
        "mapreduce.map.env",
        "A=1," + c + "B=2",
        Safety.UNSAFE,
        "A=1,B=2");
    rule("whitelist-name-missing")
        .on(WHITELIST, "HADOOP_HOME,PATH,LANG," + c + "TZ")
        .findsNothing();
  }

  @Test
  void pastedBlankPartsTwoItemsAndAnInvisibleOneDoesNot() {
    mends(
        "whitelist-entry-padded",
        WHITELIST,
        "LANG\u00a0TZ,JAVA\u200b_HOME",
        Safety.SAFE,
        "LANG,TZ,JAVA_HOME");
    mends("classpath-separator-wrong", YARN, "/a/*\u00a0/b/*", Safety.SAFE, "/a/*,/b/*");
  }

  @Test
  void blankInsideANameStaysAndAnAclIsNeverEmptied() {
    rule("classpath-separator-wrong").on(YARN, "/my\u3000lib/*").findsNothing();
    rule("value-padded").on("yarn.admin.acl", "\u00a0").withFix(Safety.MANUAL).saying("U+00A0");
    assertThat(Blanks.clean("\u0645\u06cc\u200c\u0631")).contains("\u200c");
  }
}
