package dev.yarnmend.rules;

import java.util.Arrays;
import java.util.List;

/**
 * A known issue that no rule can see or no edit can cure. {@code explain} finds it by its ticket.
 */
public final class Advisory {
  public final String ticket;
  public final String title;
  public final String what;
  public final String advice;

  private Advisory(String ticket, String title, String what, String advice) {
    this.ticket = ticket;
    this.title = title;
    this.what = what;
    this.advice = advice;
  }

  public static List<Advisory> all() {
    return Arrays.asList(
        new Advisory(
            "COMPX-1451",
            "Queue Manager does not follow a failover",
            "Queue Manager picks the active ResourceManager when its page loads, and keeps asking"
                + " that one after it has gone down.",
            "Reload the page. No setting changes this."),
        new Advisory(
            "CDH-49165",
            "The history link of a killed Spark application is broken",
            "The ResourceManager's page has no working link for a Spark application that was"
                + " killed.",
            "Find the application in the Spark History Server's own pages."),
        new Advisory(
            "OPSAPS-52066",
            "Stack dumps cannot be reached through Knox",
            "The stacks below a daemon's log folder are not served through the Knox gateway.",
            "Log in to the daemon's host and read them there."),
        new Advisory(
            "CDPD-2936",
            "A running container's logs do not show in the web pages",
            "With log aggregation on, neither Cloudera Manager nor YARN's second web interface"
                + " shows the logs that are still on a NodeManager. Apache tracks it as YARN-9725;"
                + " Runtime 7.2.17 fixes it.",
            "Use `yarn logs -applicationId ID`."),
        new Advisory(
            "YARN-9725",
            "A running container's logs do not show in the web pages",
            "This is Apache's ticket for CDPD-2936.",
            "Use `yarn logs -applicationId ID`."),
        new Advisory(
            "OPSAPS-57067",
            "YARN is stale over a scaling recommendation setting",
            "Cloudera Manager marks YARN stale because of"
                + " `yarn.cluster.scaling.recommendation.enable`. Nothing is wrong.",
            "The next restart of YARN clears it; there is no need for one on this account."),
        new Advisory(
            "COMPX-5817",
            "Queues are lost with a Data Hub cluster",
            "Queue Manager's store goes with a Data Hub cluster that is deleted, upgraded or"
                + " restored, and the queue structure with it.",
            "Run `yarnmend queues export` beforehand, and `yarnmend queues import` afterwards."),
        new Advisory(
            "COMPX-5264",
            "Queue Manager will not switch to weights beside a managed parent",
            "Queue Manager refuses the conversion while a queue creates its children automatically."
                + " Hadoop itself allows it, so the queues need not be deleted.",
            "Run `yarnmend queues convert --to weight`, and restart the ResourceManager."),
        new Advisory(
            "YARN-11533",
            "Root's capacity mode is reported wrongly",
            "The ResourceManager may call root's mode percentage while its children are absolute."
                + " Scheduling is not affected.",
            "`yarnmend queues show` takes root's mode from its children."));
  }
}
