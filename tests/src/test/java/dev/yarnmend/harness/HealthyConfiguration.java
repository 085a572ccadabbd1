package dev.yarnmend.harness;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A small, quick cluster on free loopback ports and the local file system, on which jobs succeed.
 */
final class HealthyConfiguration {
  private HealthyConfiguration() {}

  static Map<String, String> of(HadoopRelease release, Path dir) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (String server :
        List.of(
            "resourcemanager",
            "resourcemanager.scheduler",
            "resourcemanager.resource-tracker",
            "resourcemanager.admin",
            "resourcemanager.webapp",
            "nodemanager",
            "nodemanager.localizer",
            "nodemanager.webapp")) {
      properties.put("yarn." + server + ".address", Ports.freeAddress());
    }
    for (String server : List.of("jobhistory", "jobhistory.admin", "jobhistory.webapp")) {
      properties.put("mapreduce." + server + ".address", Ports.freeAddress());
    }
    """
    fs.defaultFS=file:///
    hadoop.tmp.dir=DIR/tmp
    ipc.client.connect.retry.interval=200
    yarn.resourcemanager.hostname=127.0.0.1
    yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler
    yarn.resourcemanager.connect.retry-interval.ms=200
    yarn.resourcemanager.am.max-attempts=1
    yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=200
    yarn.scheduler.minimum-allocation-mb=256
    yarn.nodemanager.hostname=127.0.0.1
    yarn.nodemanager.local-dirs=DIR/local
    yarn.nodemanager.log-dirs=DIR/logs
    yarn.nodemanager.vmem-check-enabled=false
    yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage=100
    yarn.nodemanager.aux-services=mapreduce_shuffle
    yarn.nodemanager.aux-services.mapreduce_shuffle.class=org.apache.hadoop.mapred.ShuffleHandler
    mapreduce.shuffle.port=0
    mapreduce.framework.name=yarn
    mapreduce.job.ubertask.enable=true
    mapreduce.am.max-attempts=1
    mapreduce.map.memory.mb=512
    mapreduce.reduce.memory.mb=512
    yarn.app.mapreduce.am.resource.mb=1024
    yarn.app.mapreduce.am.command-opts=-Xmx512m
    yarn.app.mapreduce.am.staging-dir=DIR/staging
    yarn.scheduler.capacity.maximum-am-resource-percent=1
    yarn.scheduler.capacity.root.queues=default
    yarn.scheduler.capacity.root.default.capacity=100
    """
        .lines()
        .map(line -> line.replace("DIR", dir.toString()).split("=", 2))
        .forEach(pair -> properties.put(pair[0], pair[1]));
    if (release.atLeast(3)) {
      properties.put(
          "yarn.nodemanager.env-whitelist",
          "JAVA_HOME,HADOOP_COMMON_HOME,HADOOP_HDFS_HOME,HADOOP_CONF_DIR,HADOOP_YARN_HOME,HADOOP_MAPRED_HOME,HADOOP_HOME,PATH,LANG,TZ");
    }
    return properties;
  }
}
