package dev.yarnmend.demo;

import dev.yarnmend.cluster.Role;
import dev.yarnmend.harness.Child;
import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.Yarn;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.Project;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The main job, end to end: a job fails on real YARN, the daemons restart through the hook, and the
 * job succeeds.
 */
public final class Demo {
  private static final String VERSION = "3.4.3";

  private final Yarn yarn;
  private final Path dir;
  private final PrintStream out;

  private Demo(Yarn yarn, PrintStream out) {
    this.yarn = yarn;
    this.dir = yarn.dir();
    this.out = out;
  }

  public static void main(String[] arguments) throws IOException {
    Path dir = Files.createTempDirectory("yarnmend-demo");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  Child.closeAll();
                  Folders.delete(dir);
                }));
    System.exit(run(dir, System.out) ? 0 : 1);
  }

  static boolean run(Path dir, PrintStream out) {
    out.println("== Fetching Apache Hadoop " + VERSION + ", the first time only");
    try (Yarn yarn = new Yarn(HadoopRelease.of(VERSION), dir)) {
      return new Demo(yarn, out).play();
    }
  }

  private boolean play() {
    yarn.properties()
        .put(
            "yarn.nodemanager.env-whitelist",
            "JAVA_HOME,HADOOP_CONF_DIR, HADOOP_COMMON_HOME,HADOOP_HDFS_HOME,HADOOP_YARN_HOME");
    Path client = yarn.conf("client");
    Map<Role, Path> folders =
        new TreeMap<>(
            Map.of(
                Role.RESOURCEMANAGER,
                yarn.conf("resourcemanager"),
                Role.NODEMANAGER,
                yarn.conf("nodemanager")));

    step("Starting a ResourceManager and a NodeManager whose whitelist is broken");
    folders.forEach(yarn::launch);
    yarn.awaitReady();

    step("Running a MapReduce job");
    if (show(yarn.runJob(client))) {
      out.println("The job was meant to fail.");
      return false;
    }

    for (List<String> command : List.of(List.of("check"), List.of("fix", "--dry-run"))) {
      step("yarnmend " + String.join(" ", command) + " nodemanager/");
      out.print(
          Child.start(Map.of(), helper(command, Role.NODEMANAGER, folders.get(Role.NODEMANAGER)))
              .finish()
              .out());
    }

    step("Restarting both daemons through the hook");
    List<Child> daemons =
        folders.entrySet().stream()
            .map(folder -> restartThroughHook(folder.getKey(), folder.getValue()))
            .toList();
    yarn.awaitReady();
    daemons.forEach(
        daemon ->
            daemon
                .output()
                .err()
                .lines()
                .filter(line -> line.startsWith("yarnmend hook: "))
                .forEach(out::println));

    step("Running the same job again");
    boolean repaired = show(yarn.runJob(client));
    step("Stopping YARN and removing its files");
    return repaired;
  }

  /** One start script, as a manager's would be: the hook, then the daemon. */
  private Child restartThroughHook(Role role, Path conf) {
    List<String> hook = helper(List.of("hook"), role, conf);
    List<String> command =
        new ArrayList<>(
            List.of(
                "bash",
                "-c",
                "\"${@:1:%d}\"; shift %d; exec \"$@\"".formatted(hook.size(), hook.size()),
                "start"));
    command.addAll(hook);
    command.addAll(yarn.command(role, conf));
    return yarn.launch(
        role, conf, Map.of("YARNMEND_JAVA_HOME", System.getProperty("java.home")), command);
  }

  private List<String> helper(List<String> words, Role role, Path conf) {
    List<String> command = new ArrayList<>(List.of(Project.LAUNCHER.toString()));
    command.addAll(words);
    command.addAll(
        List.of(
            conf.toString(),
            "--role",
            role.toString(),
            "--hadoop",
            VERSION,
            "--state-dir",
            dir.resolve("state").toString()));
    return command;
  }

  private boolean show(Yarn.Job job) {
    out.println(job.id() + (job.succeeded() ? " SUCCEEDED" : " FAILED"));
    job.log().lines().filter(line -> line.startsWith("Error: ")).limit(1).forEach(out::println);
    return job.succeeded();
  }

  private void step(String title) {
    out.println("\n== " + title);
  }
}
