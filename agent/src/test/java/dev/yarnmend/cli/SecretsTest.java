package dev.yarnmend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Result;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A canary planted wherever a password can live appears in no output, plan or journal. */
class SecretsTest extends CommandCase {
  private static final String CANARY = "canary-7f3a";

  private void assertNothingLeaks() {
    StringBuilder seen = new StringBuilder();
    for (String format : List.of("text", "json", "sarif", "html")) {
      seen.append(all("check", "--format", format))
          .append(all("fix", "--dry-run", "--unsafe", "--format", format));
    }
    seen.append(all("classpath")).append(all("hook", "--hook-mode", "report"));
    seen.append(all("fix", "--unsafe", "--save-plan", dir.resolve("state-plan")))
        .append(Folders.read(dir.resolve("state-plan")));
    seen.append(all("fix", "--unsafe"))
        .append(all("history"))
        .append(all("undo"))
        .append(all("hook"));
    if (Files.exists(dir.resolve("state"))) {
      seen.append(Folders.content(dir.resolve("state")));
    }
    assertThat(seen)
        .contains("error[")
        .doesNotContain(CANARY)
        .doesNotContain("internal error")
        .doesNotContain("Invalid value");
  }

  /** With every rule. */
  private Result all(String command, Object... more) {
    return Result.yarnmend(
        Stream.concat(
                Stream.of(command, conf, "--hadoop", "3.4.3", "--state-dir", dir.resolve("state")),
                Stream.of(more))
            .toArray());
  }

  @Test
  void inValuesBesideAndInsideTheEditedOnes() {
    Folders.write(
        conf,
        Example.of("yarn.example.password", CANARY)
            .with(WHITELIST, PADDED)
            .with("yarn.resourcemanager.zk-auth", "digest:rm:" + CANARY)
            .with(
                "yarn.application.classpath",
                "/a/*.jar,/b/${yarn.example.password}/*.jar,$(fetch --password=" + CANARY + ")")
            .with("yarn.nodemanager.admin-env", "DB_PASSWORD=" + CANARY)
            .with("yarn.log.server.url", "http://user:" + CANARY + "@127.0.0.1")
            .with("mapreduce.map.java.opts", "-Xmx9g -Djavax.net.ssl.trustStorePassword=" + CANARY)
            .with("mapreduce.map.memory.mb", "1024")
            .with("fs.s3a.secret.key", CANARY)
            .file(
                "yarn-env.sh",
                "export SITE_PASSWORD="
                    + CANARY
                    + "\nexport YARN_OPTS=\"-XX:MaxPermSize=1g -Dssl.password="
                    + CANARY
                    + "\"\n"));
    assertNothingLeaks();
  }

  @Test
  void afterASeparatorAtWhichARuleCutsTheValue() {
    Folders.write(
        conf,
        Example.of(WHITELIST, PADDED)
            .with("yarn.nodemanager.admin-env", "DB_PASSWORD=a," + CANARY)
            .with("mapreduce.map.env", "DB=mysql://app:a," + CANARY + "@db,B")
            .with("yarn.application.classpath", "s3a://id:a," + CANARY + "/*.jar:b@bucket/*.jar")
            .with("yarn.log.server.url", "http://user:a/" + CANARY + "@127.0.0.1"));
    assertNothingLeaks();
  }

  @Test
  void onTheEditedLineAndInAComment() {
    Folders.write(
        yarnSite,
        "<configuration><property><value>"
            + CANARY
            + "</value><name>a.password</name></property><!--"
            + " <property><name>b.secret</name><value>"
            + CANARY
            + "</value></property> --><property name='"
            + WHITELIST
            + "' value='"
            + PADDED
            + "'/></configuration>");
    assertNothingLeaks();
  }

  @Test
  void inACommentInsideTheEditedValue() {
    Folders.replace(yarnSite, PADDED, PADDED + "<!-- password=" + CANARY + " -->");
    assertNothingLeaks();
  }

  @Test
  void inAFileThatAnEntityOrIncludeNames() {
    Folders.write(dir.resolve("private"), CANARY + " <" + CANARY);
    Folders.write(dir.resolve("word"), CANARY);
    Folders.write(
        yarnSite,
        "<!DOCTYPE configuration [<!ENTITY x SYSTEM '../word'>]>"
            + Folders.read(yarnSite)
                .replaceFirst("<\\?.*\\?>", "")
                .replace("yarn.example.bystander", "yarn.application.classpath")
                .replace(">one<", ">/&x;/*.jar<"));
    Folders.write(
        conf.resolve("capacity-scheduler.xml"),
        "<configuration xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include"
            + " href='../private'/></configuration>");
    assertNothingLeaks();
  }

  @Test
  void inAPropertyNameThatAnEntityGives() {
    Folders.write(dir.resolve("word"), CANARY);
    Folders.write(
        conf.resolve("capacity-scheduler.xml"),
        "<!DOCTYPE configuration [<!ENTITY x SYSTEM"
            + " '../word'>]><configuration><property><name>yarn.scheduler.capacity.root.&x;.capacity</name><value>50%</value></property></configuration>");
    assertNothingLeaks();
  }

  @Test
  void inAMalformedValue() {
    Folders.write(
        yarnSite,
        "<configuration><property><name>a.password</name><value>x&"
            + CANARY
            + ";<"
            + CANARY
            + "</value></property></configuration>");
    Folders.write(
        conf.resolve("core-site.xml"),
        "<configuration><property><name>a.password</name><value>x<"
            + CANARY
            + "></value></property></configuration>");
    Folders.write(
        conf.resolve("mapred-site.xml"),
        "<configuration><property><name>a.password</name><value>x</"
            + CANARY
            + "></value></property></configuration>");
    assertNothingLeaks();
  }

  @Test
  void inAnArgumentThatIsRefused() {
    for (Result result :
        List.of(
            run("fix", "--set", "core-site:a.password=" + CANARY),
            run("fix", "--set", CANARY),
            run("fix", "--classpath-add", "https://u:a," + CANARY + "@h/x.jar"),
            run("check", "--password", CANARY),
            run("check", "--password=" + CANARY))) {
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.toString()).doesNotContain(CANARY);
    }
  }
}
