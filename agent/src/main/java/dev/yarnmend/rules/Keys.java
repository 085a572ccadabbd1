package dev.yarnmend.rules;

import dev.yarnmend.Internal;

/** The keys that rules of several families read. Those that end in a dot are prefixes. */
@Internal
public final class Keys {
  public static final String RM = "yarn.resourcemanager.";
  public static final String NM = "yarn.nodemanager.";
  public static final String ACLS_ENABLED = "yarn.acl.enable";
  public static final String AM_MEMORY = "yarn.app.mapreduce.am.resource.mb";
  public static final String AUX_SERVICES = "yarn.nodemanager.aux-services";
  public static final String CGROUPS = "yarn.nodemanager.linux-container-executor.cgroups.";
  public static final String DEFAULT_FS = "fs.defaultFS";
  public static final String DISK_CHECKER = "yarn.nodemanager.disk-health-checker.";
  public static final String FRAMEWORK_PATH = "mapreduce.application.framework.path";
  public static final String HISTORY = "mapreduce.jobhistory.address";
  public static final String HISTORY_WEB = "mapreduce.jobhistory.webapp.address";
  public static final String JOB_QUEUE = "mapreduce.job.queuename";
  public static final String LOG_SERVER = "yarn.log.server.url";
  public static final String MINIMUM_MB = "yarn.scheduler.minimum-allocation-mb";
  public static final String MONITOR = "yarn.resourcemanager.scheduler.monitor.enable";
  public static final String MONITOR_POLICIES = "yarn.resourcemanager.scheduler.monitor.policies";
  public static final String NODE_MEMORY = "yarn.nodemanager.resource.memory-mb";

  private Keys() {}
}
