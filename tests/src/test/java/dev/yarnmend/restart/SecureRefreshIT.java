package dev.yarnmend.restart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Hints;
import dev.yarnmend.cluster.Needs;
import dev.yarnmend.cluster.Role;
import dev.yarnmend.connector.folder.FolderTarget;
import dev.yarnmend.connector.yarn.HttpPages;
import dev.yarnmend.harness.Await;
import dev.yarnmend.harness.Child;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Ports;
import dev.yarnmend.harness.Web;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.target.Daemon;
import dev.yarnmend.target.http.Http;
import dev.yarnmend.target.http.Login;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import dev.yarnmend.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code fix --restart} on the folder of a real ResourceManager, whose pages are behind TLS from a
 * private authority and SPNEGO against MiniKdc.
 */
@Tag("daemons")
class SecureRefreshIT {
  private static final String QUEUES = "capacity-scheduler:yarn.scheduler.capacity.root.";
  private static final String STORE_PASSWORD = "only-for-this-test";

  @TempDir static Path dir;
  private static MiniKdc kdc;
  private static Yarn yarn;
  private static Path conf;
  private static String url;

  @BeforeAll
  static void startResourceManager() throws Exception {
    Properties realm = MiniKdc.createConf();
    realm.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    kdc = new MiniKdc(realm, Files.createDirectory(dir.resolve("kdc")).toFile());
    kdc.start();
    kdc.createPrincipal(dir.resolve("http.keytab").toFile(), "HTTP/localhost");
    kdc.createPrincipal(dir.resolve("ops.keytab").toFile(), "ops");
    yarn = new Yarn(HadoopRelease.chosen(), dir);
    int port = Ports.free();
    url = "https://localhost:" + port;
    conf =
        yarn.conf(
            "conf",
            "yarn.http.policy",
            "HTTPS_ONLY",
            "yarn.resourcemanager.webapp.https.address",
            "127.0.0.1:" + port,
            "hadoop.http.filter.initializers",
            "org.apache.hadoop.security.AuthenticationFilterInitializer",
            "hadoop.http.authentication.type",
            "kerberos",
            "hadoop.http.authentication.kerberos.principal",
            "HTTP/localhost@" + kdc.getRealm(),
            "hadoop.http.authentication.kerberos.keytab",
            dir.resolve("http.keytab").toString(),
            "hadoop.http.authentication.kerberos.name.rules",
            "DEFAULT",
            "hadoop.http.authentication.signature.secret.file",
            Folders.write(dir.resolve("signature"), "cookies").toString());
    writeCertificate();
    writeLauncher();
    Child daemon =
        yarn.launch(
            Role.RESOURCEMANAGER,
            conf,
            Map.of("JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + kdc.getKrb5conf()),
            yarn.command(Role.RESOURCEMANAGER, conf));
    Await.until(
        "the ResourceManager is up",
        () -> {
          daemon.requireAlive();
          return daemon.output().err().contains("Transitioned to active state")
              && Web.listens("127.0.0.1:" + port);
        });
  }

  private static void writeCertificate() {
    Path keytool = Path.of(System.getProperty("java.home"), "bin/keytool");
    Path store = dir.resolve("server.jks");
    for (String action :
        List.of(
            "-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost -keypass "
                + STORE_PASSWORD,
            "-exportcert -rfc -file " + dir.resolve("authority.pem"))) {
      List<Object> command =
          new ArrayList<>(
              List.of(
                  keytool, "-keystore", store, "-storetype", "JKS", "-storepass", STORE_PASSWORD));
      command.addAll(List.of(action.split(" ")));
      Result result = Child.start(Map.of(), command).finish();
      assertThat(result.status()).as(result.toString()).isZero();
    }
    Folders.write(
        conf.resolve("ssl-server.xml"),
        """
        <configuration>
          <property><name>ssl.server.keystore.location</name><value>%s</value></property>
          <property><name>ssl.server.keystore.password</name><value>%s</value></property>
        </configuration>
        """
            .formatted(store, STORE_PASSWORD));
  }

  /**
   * Maven's artifacts lack bin/yarn, so this hands {@code --config DIR rmadmin} to the real class.
   */
  private static void writeLauncher() throws IOException {
    String command =
        yarn
            .release()
            .command(Path.of("$folder"), "org.apache.hadoop.yarn.client.cli.RMAdminCLI")
            .stream()
            .map(word -> '"' + word + '"')
            .collect(Collectors.joining(" "));
    Files.setPosixFilePermissions(
        Folders.write(
            dir.resolve("bin/yarn"),
            "#!/bin/sh\nfolder=$2\nshift 3\nexec " + command + " \"$@\"\n"),
        PosixFilePermissions.fromString("rwx------"));
  }

  @AfterAll
  static void stop() {
    yarn.close();
    kdc.stop();
  }

  private static Result fix(Path folder, Object... more) {
    List<Object> command =
        new ArrayList<>(
            List.of(
                Project.LAUNCHER,
                "fix",
                folder,
                "--restart",
                "--rule",
                "property-differs",
                "--state-dir",
                dir.resolve("state"),
                "--resourcemanager",
                url,
                "--truststore",
                dir.resolve("authority.pem")));
    command.addAll(List.of(more));
    return Child.start(
            Map.of(
                "HADOOP_HOME", dir.toString(),
                "KRB5_CONFIG", kdc.getKrb5conf().toString(),
                "KRB5CCNAME", "FILE:" + dir.resolve("tickets")),
            command)
        .finish();
  }

  private static Result fixWithKeytab(Path folder, String... assignments) {
    List<Object> words =
        new ArrayList<>(List.of("--keytab", dir.resolve("ops.keytab"), "--principal", "ops"));
    Stream.of(assignments)
        .forEach(assignment -> words.addAll(List.of("--set", QUEUES + assignment)));
    return fix(folder, words.toArray());
  }

  @Test
  void refreshIsConfirmedOnTheSchedulersPage() {
    Result result =
        fixWithKeytab(
            conf,
            "queues=default,batch",
            "default.capacity=66.7",
            "batch.capacity=33.3",
            "batch.maximum-capacity=50",
            "batch.state=STOPPED",
            "batch.minimum-user-limit-percent=25",
            "batch.maximum-applications=7",
            "batch.user-limit-factor=1.5");

    assertThat(result.status()).as(result.toString()).isZero();
    assertThat(result.out()).contains("Restart done").doesNotContain("rereads its own folder");
  }

  @Test
  void rejectedRefreshIsUndone() {
    Map<String, String> before = Folders.content(conf);

    Result result = fixWithKeytab(conf, "default.maximum-allocation-mb=1024");

    assertThat(result.status()).as(result.toString()).isEqualTo(2);
    assertThat(result.out()).contains("Restart undone", "can not be decreased");
    assertThat(Folders.content(conf)).isEqualTo(before);
  }

  @Test
  void ticketCacheServesAndACopyOfTheFolderIsFoundOut() throws KrbException {
    KrbClient client = new KrbClient(kdc.getKrb5conf().getParentFile());
    client.setAllowUdp(false);
    client.init();
    client.storeTicket(
        client.requestTgt("ops@" + kdc.getRealm(), dir.resolve("ops.keytab").toFile()),
        dir.resolve("tickets").toFile());

    Result result = fix(yarn.conf("copy"), "--set", QUEUES + "default.user-limit-factor=4");

    assertThat(result.status()).as(result.toString()).isEqualTo(2);
    assertThat(result.out()).as(result.toString()).contains("reads some other folder");
  }

  @Test
  void pagesAreReadWithAKeytabAndRefusedWithoutTrustOrTheRightKey() {
    Login.Builder login =
        Login.builder().truststore(dir.resolve("authority.pem")).keytab(dir.resolve("ops.keytab"));
    Cluster cluster = FolderTarget.of(conf, Hints.NONE).read().cluster();
    Daemon daemon =
        Daemon.of("rm", Role.RESOURCEMANAGER, "localhost", Daemon.State.RUNNING, Needs.NOTHING);
    try (Http http = Http.forDaemons(login.principal("ops").build(), Duration.ofMinutes(1))) {
      HttpPages pages = new HttpPages(cluster, List.of(), http);
      assertThat(pages.vitals(daemon).isActive()).isTrue();
      assertThat(pages.vitals(daemon).started()).isPositive();
      assertThat(pages.conf(daemon).orElseThrow()).containsEntry("yarn.http.policy", "HTTPS_ONLY");
    }
    Map.of(login.principal("stranger").build(), "asks for Kerberos", Login.ANONYMOUS, "not trusted")
        .forEach(
            (bad, cause) -> {
              try (Http http = Http.forDaemons(bad, Duration.ofMinutes(1))) {
                assertThatThrownBy(() -> new HttpPages(cluster, List.of(), http).vitals(daemon))
                    .hasMessageContaining(cause);
              }
            });
  }
}
