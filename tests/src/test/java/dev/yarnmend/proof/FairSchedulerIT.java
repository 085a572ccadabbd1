package dev.yarnmend.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.yarnmend.harness.HadoopRelease;
import dev.yarnmend.harness.ReleaseLoader;
import dev.yarnmend.rules.Deployment;
import dev.yarnmend.rules.Example;
import dev.yarnmend.testing.Folders;
import dev.yarnmend.testing.RuleCase;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whether an allocation file stops the ResourceManager: our verdict against the real Fair
 * Scheduler's.
 */
@Tag("daemons")
class FairSchedulerIT {
  private static final String SERVER = "org.apache.hadoop.yarn.server.resourcemanager.";

  private static final List<String> IN_QUEUE =
      List.of(
          "<weight>2.5</weight>",
          "<weight>2x</weight>",
          "<weight></weight>",
          "<maxRunningApps> 5 </maxRunningApps>",
          "<maxRunningApps>5.0</maxRunningApps>",
          "<maxRunningApp>x</maxRunningApp>",
          "<maxResources>4096 mb, 4 vcores</maxResources>",
          "<maxResources>4vcores,4096MB</maxResources>",
          "<maxResources>4096 mb 4 vcores</maxResources>",
          "<maxResources>4096 mb</maxResources>",
          "<maxResources>4 gb, 4 vcores</maxResources>",
          "<maxResources>memory-mb=4096, vcores=4</maxResources>",
          "<maxResources>memory-mb=4g, vcores=4</maxResources>",
          "<maxResources>50%</maxResources>",
          "<maxResources>50% memory, 25.5% cpu</maxResources>",
          "<maxResources>50% memory</maxResources>",
          "<minResources>8192 mb, 4 vcores</minResources><maxResources>1024 mb, 1"
              + " vcores</maxResources>",
          "<schedulingPolicy>DRF</schedulingPolicy>",
          "<schedulingPolicy>capacity</schedulingPolicy>",
          "<aclSubmitApps> </aclSubmitApps>",
          "<aclSubmitApps></aclSubmitApps>",
          "<maxAMShare>0.5</maxAMShare>",
          "<maxAMShare>0.5</maxAMShare><queue name='b'/>",
          "<queue name=' '/>",
          "<queue name='b.c'/>");
  private static final List<String> POLICIES =
      List.of(
          "<rule name='specified'/><rule name='default'/>",
          "<rule name='specified'/>",
          "<rule name='user'/><rule name='default'/>",
          "<rule name='user' create='false'/><rule name='reject'/>",
          "<rule name='usr'/>",
          "<rule name='default' create='false'/>",
          "<rule name='nestedUserQueue'><rule name='primaryGroup'/></rule><rule name='default'/>",
          "<rule name='nestedUserQueue'><rule name='secondaryGroupExistingQueue'/></rule><rule"
              + " name='default'/>");
  private static final List<String> AT_TOP =
      List.of(
          "",
          "<queue name='a'>",
          "<queue name='root'/><queue name='a'/>",
          "<queue name='root'><queue name='a'/></queue>",
          "<userMaxAppsDefault>many</userMaxAppsDefault>",
          "<defaultQueueSchedulingPolicy>fifo</defaultQueueSchedulingPolicy>",
          "<unknown>1</unknown>");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"2.7.3", "3.4.3"})
  void verdictsAgree(String version) throws Exception {
    List<String> files =
        Stream.of(
                IN_QUEUE.stream().map("<queue name='a'>%s</queue>"::formatted),
                POLICIES.stream().map("<queuePlacementPolicy>%s</queuePlacementPolicy>"::formatted),
                AT_TOP.stream())
            .flatMap(part -> part)
            .map("<allocations>%s</allocations>"::formatted)
            .toList();
    Map<String, Boolean> ours = new TreeMap<>();
    Map<String, Boolean> hadoops = new TreeMap<>();
    // It stays open, since Hadoop's shutdown hook loads classes as the JVM exits.
    ReleaseLoader loader = new ReleaseLoader(HadoopRelease.of(version));
    loader.within(() -> silence(loader));
    for (String file : files) {
      Example example =
          Example.of(Deployment.SCHEDULER, SERVER + "scheduler.fair.FairScheduler")
              .with("yarn.scheduler.fair.allocation.file", dir + "/fair-scheduler.xml")
              .file("fair-scheduler.xml", file)
              .option("hadoop", version);
      Folders.write(dir, example);
      ours.put(file, !RuleCase.rule("fair-allocations-rejected").on(example).findings().isEmpty());
      hadoops.put(file, loader.within(() -> refuses(loader)));
    }

    assertThat(hadoops.values()).contains(true, false);
    assertThat(files).filteredOn(file -> !ours.get(file).equals(hadoops.get(file))).isEmpty();
  }

  private static Void silence(ReleaseLoader loader) throws ReflectiveOperationException {
    call(
        loader.loadClass("org.apache.log4j.Logger").getMethod("getRootLogger").invoke(null),
        "setLevel",
        loader.loadClass("org.apache.log4j.Level").getField("OFF").get(null));
    return null;
  }

  private boolean refuses(ReleaseLoader loader) throws Exception {
    Object context = loader.loadClass(SERVER + "RMContextImpl").getConstructor().newInstance();
    if (loader.getResource(SERVER.replace('.', '/') + "placement/PlacementManager.class") != null) {
      call(
          context,
          "setQueuePlacementManager",
          loader.loadClass(SERVER + "placement.PlacementManager").getConstructor().newInstance());
    }
    Object scheduler =
        loader.loadClass(SERVER + "scheduler.fair.FairScheduler").getConstructor().newInstance();
    call(scheduler, "setRMContext", context);
    try {
      call(scheduler, "init", loader.configuration(dir.resolve("yarn-site.xml").toUri().toURL()));
      return false;
    } catch (InvocationTargetException e) {
      assertThat(e.getCause()).hasMessageContaining("Failed to initialize FairScheduler");
      return true;
    } finally {
      scheduler.getClass().getMethod("stop").invoke(scheduler);
    }
  }

  private static void call(Object target, String name, Object argument)
      throws ReflectiveOperationException {
    Arrays.stream(target.getClass().getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == 1)
        .findFirst()
        .orElseThrow()
        .invoke(target, argument);
  }
}
