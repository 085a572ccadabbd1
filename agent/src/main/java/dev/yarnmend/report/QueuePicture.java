package dev.yarnmend.report;

import dev.yarnmend.cluster.Resources;
import dev.yarnmend.queues.QueueSummary;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The queue tree as a table of bars, one for each partition; for a plan, before and after side by
 * side.
 */
final class QueuePicture {
  private static final int MAX_INDENT = 12;

  private QueuePicture() {}

  /** Draws one tree, or with two the first as before and the second as after. */
  static void draw(Html html, List<QueueSummary> trees) {
    html.open("section")
        .add("h2", trees.size() == 1 ? "Queues" : "Queues, before and after")
        .add(
            "p.soft",
            "The dark bar is the guaranteed share of the partition's memory, and the light one the"
                + " most that the queue can get."
                + (trees.size() == 1 ? "" : " Rows that change are tinted."));
    Set<String> labels = new LinkedHashSet<>();
    trees.forEach(tree -> tree.partitions().forEach(partition -> labels.add(partition.label())));
    for (String label : labels) {
      html.add("h3", label.isEmpty() ? "Default partition" : "Partition " + label);
      table(html, trees.stream().map(tree -> rowsOf(tree, label)).collect(Collectors.toList()));
    }
    html.close();
  }

  private static Map<String, QueueSummary.Row> rowsOf(QueueSummary tree, String label) {
    Map<String, QueueSummary.Row> rows = new LinkedHashMap<>();
    tree.partitions().stream()
        .filter(partition -> partition.label().equals(label))
        .forEach(partition -> partition.rows().forEach(row -> rows.put(row.path(), row)));
    return rows;
  }

  private static void table(Html html, List<Map<String, QueueSummary.Row>> sides) {
    html.open("table").open("thead").open("tr").open("th", "width:22%").text("Queue").close();
    for (String side :
        sides.size() == 1
            ? Collections.singletonList("Capacity")
            : Arrays.asList("Before", "After")) {
      html.add("th", side)
          .open("th", sides.size() == 1 ? "width:45%" : "")
          .text("Share")
          .close()
          .add("th", "");
    }
    html.close().close().open("tbody");
    Map<String, QueueSummary.Row> last = sides.get(sides.size() - 1);
    Map<String, QueueSummary.Row> all = new LinkedHashMap<>(last);
    sides.get(0).forEach(all::putIfAbsent);
    all.forEach(
        (path, row) -> {
          // A queue that the plan removes comes last, out of its parent's sight.
          boolean inTree = last.containsKey(path);
          html.open(Objects.equals(sides.get(0).get(path), last.get(path)) ? "tr" : "tr.changed")
              .open(
                  "td",
                  "padding-left:"
                      + (6 + 14 * (inTree ? Math.min(row.depth(), MAX_INDENT) : 0))
                      + "px")
              .add("span.path", inTree ? row.name() : path)
              .close();
          sides.forEach(side -> cells(html, side.get(path)));
          html.close();
        });
    html.close().close();
  }

  private static void cells(Html html, QueueSummary.@Nullable Row row) {
    if (row == null) {
      html.add("td.soft", "absent").add("td", "").add("td", "");
      return;
    }
    html.open("td")
        .text(row.capacity() == null ? "" : row.capacity() + " ")
        .add(
            "span.soft",
            row.mode()
                + (row.type().matches("leaf|parent") ? "" : ", " + row.type())
                + (row.stopped() ? ", stopped" : ""))
        .close();
    Double minimum = row.minimumShare();
    Double maximum = row.maximumShare();
    if (minimum == null || maximum == null) {
      html.add("td.soft", "needs the cluster's size").add("td", "");
      return;
    }
    html.open("td").text(percent(minimum) + " to " + percent(maximum));
    Resources least = row.minimum();
    if (least != null) {
      html.add("span.soft", ", from " + least.memory() + " MB, " + least.vcores() + " vcores");
    }
    html.close()
        .open("td")
        .open("span.bar")
        .open("span.max", "width:" + percent(maximum))
        .close()
        .open("span.min", "width:" + percent(minimum))
        .close()
        .close()
        .close();
  }

  private static String percent(double share) {
    return BigDecimal.valueOf(100 * share)
            .round(new MathContext(3))
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }
}
