package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.Web;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.testing.Folders;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JobAclProofIT extends Proof {
  private static final String KEY = "mapreduce.cluster.acls.enabled";
  private static final String OWNER = System.getProperty("user.name");

  @Test
  void strangersLoseAccessToHistoryAndTheOwnerKeepsIt() {
    yarn.properties()
        .put(
            "hadoop.http.filter.initializers",
            "org.apache.hadoop.security.AuthenticationFilterInitializer");
    yarn.properties()
        .put(
            "hadoop.http.authentication.signature.secret.file",
            Folders.write(dir.resolve("signature"), "for the test").toString());
    Path conf = yarn.conf("conf");
    Folders.replace(
        conf.resolve("yarn-site.xml"),
        "</configuration>",
        "<property><name>" + KEY + "</name><value>true</value></property></configuration>");
    yarn.launch(Role.HISTORYSERVER, conf);
    start(conf);
    assertThat(yarn.served(Role.HISTORYSERVER, KEY))
        .as("in yarn-site.xml it loses to mapred-default.xml")
        .isEqualTo("false");
    assertThat(statusFor(succeeds(conf), "stranger")).isEqualTo(200);

    fix(conf, "job-acls-not-loaded");
    yarn.launch(Role.HISTORYSERVER, conf).awaitReady();
    Yarn.Job job = succeeds(conf);
    assertThat(statusFor(job, "stranger")).isIn(401, 403, 500, 503);
  }

  /** Once the owner can read the job's counters, what another user gets. */
  private int statusFor(Yarn.Job job, String user) {
    String url =
        yarn.url(Role.HISTORYSERVER)
            + "/ws/v1/history/mapreduce/jobs/"
            + job.id()
            + "/counters?user.name=";
    Await.until("the owner can read the job's history", () -> Web.get(url + OWNER).status() == 200);
    return Web.get(url + user).status();
  }
}
