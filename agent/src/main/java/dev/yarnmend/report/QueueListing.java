package dev.yarnmend.report;

import static java.util.Collections.singletonList;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.yarnmend.Internal;
import dev.yarnmend.cluster.Cluster;
import dev.yarnmend.cluster.Lists;
import dev.yarnmend.config.Notice;
import dev.yarnmend.queues.QueueSummary;
import java.util.List;

/** What {@code queues show} has to report. */
@Internal
public final class QueueListing {
  final String target;
  final Cluster cluster;
  final QueueSummary summary;
  final List<Notice> notices;

  /** Whether the scheduler accepts the tree. */
  public final boolean starts;

  public QueueListing(
      String target, Cluster cluster, QueueSummary summary, boolean starts, List<Notice> notices) {
    this.target = target;
    this.cluster = cluster;
    this.summary = summary;
    this.starts = starts;
    this.notices = notices;
  }

  public String text(Terminal terminal) {
    return QueueReport.text(summary, terminal) + RunText.notices(notices);
  }

  public ObjectNode json() {
    return QueueReport.json(cluster, summary, Notice.released(notices));
  }

  public String html() {
    Html html =
        new Html(
            starts ? "clean" : "error",
            (starts ? "The scheduler accepts " : "The scheduler would not start with ")
                + "this tree of "
                + Lists.count(summary.partitions().get(0).rows().size(), "queue"),
            "'yarnmend check' also finds what starts but fails later.");
    HtmlReport.preamble(html, target, cluster, notices);
    QueuePicture.draw(html, singletonList(summary));
    return html.finish();
  }
}
